package dev.fuze.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.fuze.broker.BrokerUris;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.ingest.SourceConnections;
import dev.fuze.message.Json;
import dev.fuze.message.Limits;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.policy.Broker;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.ingest.IngestSource.BrokerIngest;
import dev.fuze.policy.ingest.IngestSource.Document;
import dev.fuze.policy.ingest.IngestSource.FileIngest;
import dev.fuze.policy.ingest.IngestSource.NumberIteratorIngest;
import dev.fuze.policy.ingest.IngestSource.S3Ingest;
import dev.fuze.policy.ingest.IngestSource.SQSIngest;
import dev.fuze.policy.ingest.IngestSource.Sequence;
import dev.fuze.policy.ingest.IngestSource.ServerSentEventsIngest;
import dev.fuze.policy.ingest.KafkaIngest;
import dev.fuze.policy.ingest.RecordDecoder;
import dev.fuze.policy.ingest.SourceSecrets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The endpoints that a stream reads: one, or one for each Kafka topic. */
record SourceUris(PolicyId id, IngestPolicy policy, SourceConnections connections) {

    private static final int BATCHES_A_SECOND = 10;

    List<String> all() {
        List<EndpointUri> uris = switch (policy.ingestSource()) {
            case ServerSentEventsIngest events ->
                List.of(FuzeEndpoint.uri("events", id)
                        .with("url", SourceSecrets.maskUrl(events.url()))
                        .with("urlSetting", connections.urlSetting(id, events)));
            case KafkaIngest kafka ->
                kafka.topicNames().stream().map(topic -> topic(kafka, topic)).toList();
            case SQSIngest sqs ->
                List.of(EndpointUri.of(
                                "fuze-sqs",
                                sqs.queueUrl().substring(sqs.queueUrl().lastIndexOf('/') + 1))
                        .with("queueUrl", sqs.queueUrl())
                        .with("connection", connections.of(sqs))
                        .with("policy", id));
            case FileIngest file -> List.of(document(file).with("path", file.path()));
            case S3Ingest s3 ->
                List.of(document(s3)
                        .with("bucket", s3.bucket())
                        .with("path", s3.key())
                        .with("connection", connections.of(s3)));
            case NumberIteratorIngest numbers -> List.of(sequence("numbers", numbers));
            case BrokerIngest(BrokerEndpoint endpoint) ->
                List.of(new EndpointUri(BrokerUris.source(endpoint, id.toString()))
                        .with("consumers", endpoint.broker() == Broker.KAFKA ? consumers() : null));
        };
        return uris.stream()
                .map(uri -> uri.with("batchSize", batchSize()).text())
                .toList();
    }

    static @Nullable String decoders(IngestPolicy policy) {
        return policy.recordDecoders().isEmpty()
                ? null
                : policy.recordDecoders().stream().map(RecordDecoder::name).collect(Collectors.joining(","));
    }

    static String format(IngestPolicy policy) {
        return new String(Json.bytes(policy.format()), UTF_8);
    }

    private EndpointUri topic(KafkaIngest kafka, String topic) {
        return EndpointUri.of("fuze-kafka", topic)
                .with("connection", connections.of(kafka))
                .with("policy", id)
                .with("groupId", requireNonNullElse(kafka.groupId(), id.name()))
                .with("startPosition", kafka.autoOffsetReset().toUpperCase(Locale.ROOT))
                .with("endingOffset", kafka.endingOffset())
                .with("consumers", kafka.endingOffset() == null ? consumers() : null);
    }

    private EndpointUri document(Document source) {
        return sequence("document", source)
                .with("format", format(policy))
                .with("encoding", source.encoding())
                .with("maximumLineSize", source.maximumLineSize())
                .with("decoders", decoders(policy));
    }

    private EndpointUri sequence(String step, Sequence source) {
        return FuzeEndpoint.uri(step, id)
                .with("startAtOffset", source.startAtOffset())
                .with("ingestLimit", source.ingestLimit());
    }

    /** Each has whole partitions. More of them than processors would only wait for each other. */
    private int consumers() {
        return policy.maximumPerSecond() != null
                ? 1
                : Math.min(
                        policy.parallelism(), Math.max(2, Runtime.getRuntime().availableProcessors()));
    }

    /** A limited stream takes small batches, so that it flows evenly. */
    private int batchSize() {
        int most = policy.ingestSource() instanceof KafkaIngest kafka && kafka.offsetCommitting() != null
                ? requireNonNullElse(kafka.offsetCommitting().maxBatch(), Limits.BATCH_COUNT)
                : Limits.BATCH_COUNT;
        int even = requireNonNullElse(policy.maximumPerSecond(), Integer.MAX_VALUE) / BATCHES_A_SECOND;
        return Math.clamp(Math.min(most, even), 1, Limits.BATCH_COUNT);
    }
}
