package dev.fuze.policy.standing;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.Checked;
import dev.fuze.policy.Problems;
import dev.fuze.policy.ingest.Format;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a standing query's results go. Quine's fields for parallelism, sampling and retries are kept without effect. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Output.CypherQuery.class),
    @JsonSubTypes.Type(Output.Drop.class),
    @JsonSubTypes.Type(PostToEndpoint.class),
    @JsonSubTypes.Type(Output.PrintToStandardOut.class),
    @JsonSubTypes.Type(Output.WriteToBroker.class),
    @JsonSubTypes.Type(Output.WriteToFile.class),
    @JsonSubTypes.Type(WriteToKafka.class)
})
@JsonInclude(JsonInclude.Include.NON_NULL)
public sealed interface Output
        permits Output.CypherQuery,
                Output.Drop,
                PostToEndpoint,
                Output.PrintToStandardOut,
                Output.WriteToBroker,
                Output.WriteToFile,
                WriteToKafka {

    /** Whether a result keeps its {@code meta}. */
    record Structure(Type type) {

        /** Quine's names. */
        public enum Type {
            WithMetadata,
            Bare
        }
    }

    default @Nullable Structure structure() {
        return null;
    }

    /** Whether the output gets a result's data alone. */
    default boolean bare() {
        return structure() instanceof Structure(Structure.Type type) && type == Structure.Type.Bare;
    }

    /** This output, and then each that it passes its rows to. */
    default List<Output> chain() {
        return List.of(this);
    }

    /** Runs a query for each result. Its rows go to {@code andThen}, each under that result's {@code meta}. */
    record CypherQuery(
            String query,
            String parameter,
            @Nullable Integer parallelism,
            @Nullable Output andThen,
            @Nullable Boolean allowAllNodeScan,
            @Nullable Boolean shouldRetry,
            @Nullable Structure structure)
            implements Output, Checked {

        public CypherQuery {
            parameter = requireNonNullElse(parameter, "that");
        }

        @Override
        public List<Output> chain() {
            return andThen == null
                    ? List.of(this)
                    : Stream.<Output>concat(Stream.of(this), andThen.chain().stream())
                            .toList();
        }

        /** The same query as an ingest stream would have it. */
        public Format format() {
            return Format.of(query, parameter);
        }

        @Override
        public void check(Problems problems) {
            format().check(problems);
        }
    }

    /** Leaves the results to live clients. */
    record Drop() implements Output {}

    /** One line for each result. */
    record PrintToStandardOut(
            @Nullable String logLevel,
            @Nullable String logMode,
            @Nullable Structure structure) implements Output {}

    /** One message for each result, through one of Fuze's broker connections. */
    record WriteToBroker(BrokerEndpoint endpoint, @Nullable Structure structure) implements Output {}

    /** One line for each result, in a file of the ingest folder. */
    record WriteToFile(String path, @Nullable Structure structure) implements Output {}
}
