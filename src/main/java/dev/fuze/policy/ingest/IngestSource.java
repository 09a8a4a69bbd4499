package dev.fuze.policy.ingest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.fuze.message.Limits;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.Checked;
import dev.fuze.policy.Passwords;
import dev.fuze.policy.Problems;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Where a stream's records come from. Types and fields are Quine's, but for {@link BrokerIngest}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonSubTypes({
    @JsonSubTypes.Type(IngestSource.ServerSentEventsIngest.class),
    @JsonSubTypes.Type(KafkaIngest.class),
    @JsonSubTypes.Type(IngestSource.SQSIngest.class),
    @JsonSubTypes.Type(IngestSource.S3Ingest.class),
    @JsonSubTypes.Type(IngestSource.FileIngest.class),
    @JsonSubTypes.Type(IngestSource.NumberIteratorIngest.class),
    @JsonSubTypes.Type(IngestSource.BrokerIngest.class)
})
public sealed interface IngestSource extends Checked
        permits IngestSource.ServerSentEventsIngest,
                KafkaIngest,
                IngestSource.SQSIngest,
                IngestSource.Sequence,
                IngestSource.BrokerIngest {

    default Format defaultFormat() {
        return Format.of(Format.Type.CypherJson, "CREATE ($that)");
    }

    /** A source that has a first record, and may have a last. */
    sealed interface Sequence extends IngestSource {

        Long startAtOffset();

        @Nullable
        Long ingestLimit();

        @Override
        default void check(Problems problems) {
            problems.unless(startAtOffset() >= 0, "startAtOffset", "must not be negative");
            problems.unless(requireNonNullElse(ingestLimit(), 0L) >= 0, "ingestLimit", "must not be negative");
        }
    }

    /** A text that has a record on each line or row. */
    sealed interface Document extends Sequence {

        String encoding();

        Integer maximumLineSize();

        @Override
        default void check(Problems problems) {
            Sequence.super.check(problems);
            problems.unless(maximumLineSize() >= 1, "maximumLineSize", "must be at least 1");
            problems.unless(Charset.forName(encoding(), null) != null, "encoding", "is not a known encoding");
        }
    }

    /** A key pair. */
    record AwsCredentials(String accessKeyId, String secretAccessKey) {
        @Override
        public String toString() {
            return Passwords.MASK;
        }
    }

    /** Quine wraps a region's name. */
    record AwsRegion(String region) {}

    /** The {@code data} of each event. */
    record ServerSentEventsIngest(String url) implements IngestSource {
        @Override
        public void check(Problems problems) {
            checkUrl(problems, "url", url);
        }

        @Override
        public String toString() {
            return SourceSecrets.maskUrl(url);
        }
    }

    /** Without credentials, the connection {@code sqs} is used. */
    record SQSIngest(
            String queueUrl,
            Integer readParallelism,
            @Nullable AwsCredentials credentials,
            @Nullable AwsRegion region,
            Boolean deleteReadMessages)
            implements IngestSource {

        public SQSIngest {
            readParallelism = requireNonNullElse(readParallelism, 1);
            deleteReadMessages = requireNonNullElse(deleteReadMessages, true);
        }

        @Override
        public void check(Problems problems) {
            checkUrl(problems, "queueUrl", queueUrl);
            problems.unless(
                    queueUrl.matches("[^@?#]+/[\\w.-]+"),
                    "queueUrl",
                    "must end in the queue's name, and hold no login");
            problems.unless(readParallelism == 1, "readParallelism", "is not supported above 1");
            problems.unless(
                    deleteReadMessages, "deleteReadMessages", "cannot be false: Fuze deletes what it has written");
        }
    }

    /** One object. The server, and any keys or region that are not given, are those of the connection {@code sqs}. */
    record S3Ingest(
            String bucket,
            String key,
            @Nullable AwsCredentials credentials,
            @Nullable AwsRegion region,
            String encoding,
            Integer maximumLineSize,
            Long startAtOffset,
            @Nullable Long ingestLimit)
            implements Document {

        public S3Ingest {
            encoding = requireNonNullElse(encoding, "UTF-8");
            maximumLineSize = requireNonNullElse(maximumLineSize, Limits.MESSAGE_BYTES);
            startAtOffset = requireNonNullElse(startAtOffset, 0L);
        }

        @Override
        public Format defaultFormat() {
            return Format.of(
                    Format.Type.CypherLine, "MATCH (line) WHERE id(line) = idFrom($that) SET line.content = $that");
        }
    }

    /** A file in the ingest folder. */
    record FileIngest(
            String path,
            String encoding,
            Integer maximumLineSize,
            Long startAtOffset,
            @Nullable Long ingestLimit,
            @Nullable String fileIngestMode)
            implements Document {

        public FileIngest {
            encoding = requireNonNullElse(encoding, "UTF-8");
            maximumLineSize = requireNonNullElse(maximumLineSize, Limits.MESSAGE_BYTES);
            startAtOffset = requireNonNullElse(startAtOffset, 0L);
        }

        @Override
        public void check(Problems problems) {
            Document.super.check(problems);
            problems.unless(
                    fileIngestMode == null || fileIngestMode.equals("Regular"),
                    "fileIngestMode",
                    fileIngestMode + " is not supported; only Regular is");
        }
    }

    /** Whole numbers from {@code startAtOffset} on, each as a line of text. */
    record NumberIteratorIngest(
            Long startAtOffset, @Nullable Long ingestLimit) implements Sequence {

        public NumberIteratorIngest {
            startAtOffset = requireNonNullElse(startAtOffset, 0L);
        }

        @Override
        public Format defaultFormat() {
            return Format.of(
                    Format.Type.CypherJson, "MATCH (number) WHERE id(number) = idFrom($that) SET number.i = $that");
        }
    }

    /** Any endpoint that a distribution policy can listen to. */
    record BrokerIngest(BrokerEndpoint endpoint) implements IngestSource {
        @Override
        public void check(Problems problems) {
            endpoint.checkAsSource(problems.at("endpoint"));
        }
    }

    private static void checkUrl(Problems problems, String field, String url) {
        try {
            URI parsed = new URI(url);
            problems.unless(
                    parsed.getHost() != null && url.matches("https?://.*"),
                    field,
                    "must be an http or https URL with a host");
        } catch (URISyntaxException e) {
            problems.add(field, "is not a URL: " + e.getReason());
        }
    }
}
