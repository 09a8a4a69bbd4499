package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.policy.ingest.Format;
import dev.fuze.policy.ingest.IngestOutput;
import dev.fuze.policy.ingest.IngestSource;
import dev.fuze.policy.ingest.RecordDecoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes each record of a source to a database.
 *
 * @param parallelism the most partitions that are written side by side
 * @param outputs where a graph model's entities go, besides the live feed
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record IngestPolicy(
        @Nullable Map<String, Object> metadata,
        IngestSource ingestSource,
        Format format,
        Integer parallelism,
        @Nullable Integer maximumPerSecond,
        List<RecordDecoder> recordDecoders,
        List<IngestOutput> outputs,
        @Nullable Credentials neo4jCredentials)
        implements Policy {

    /** The field that holds the source. */
    public static final String SOURCE = "ingestSource";

    public IngestPolicy {
        format = format == null && ingestSource != null ? ingestSource.defaultFormat() : format;
        parallelism = requireNonNullElse(parallelism, 16);
        recordDecoders = requireNonNullElse(recordDecoders, List.of());
        outputs = requireNonNullElse(outputs, List.of());
    }

    @Override
    public String kind() {
        return "ingest";
    }

    @Override
    public List<Credentials> databases() {
        return neo4jCredentials == null ? List.of() : List.of(neo4jCredentials);
    }

    @Override
    public void check(Problems problems) {
        if (!format.columns().isEmpty()) {
            format.blueprint().stream()
                    .flatMap(blueprint -> blueprint.required().stream())
                    .forEach(field -> problems.unless(
                            format.columns().contains(field),
                            "format.headers",
                            "lacks " + field + ", which the mapping reads"));
        }
        problems.unless(parallelism >= 1, "parallelism", "must be at least 1");
        problems.unless(maximumPerSecond == null || maximumPerSecond >= 1, "maximumPerSecond", "must be at least 1");
        problems.unless(
                outputs.isEmpty() || format.model() != null, "outputs", "need the format GraphJson or GraphCsv");
        problems.unless(
                !(ingestSource instanceof IngestSource.Document) || !recordDecoders.contains(RecordDecoder.Base64),
                "recordDecoders",
                "Base64 is not supported for a file; Gzip and Zlib are");
    }
}
