package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.policy.standing.Output;
import dev.fuze.policy.standing.QueryPattern;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reports each match of a pattern as it comes about.
 *
 * @param inputBufferSize Quine's; without effect, since results wait in the store
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StandingPolicy(
        @Nullable Map<String, Object> metadata,
        QueryPattern pattern,
        Map<String, Output> outputs,
        Boolean includeCancellations,
        Integer inputBufferSize,
        @Nullable Credentials neo4jCredentials)
        implements Policy {

    /** The field that holds the pattern. */
    public static final String PATTERN = "pattern";

    public StandingPolicy {
        outputs = requireNonNullElse(outputs, Map.of());
        includeCancellations = requireNonNullElse(includeCancellations, false);
        inputBufferSize = requireNonNullElse(inputBufferSize, 32);
    }

    public StandingPolicy withOutputs(Map<String, Output> others) {
        return new StandingPolicy(metadata, pattern, others, includeCancellations, inputBufferSize, neo4jCredentials);
    }

    @Override
    public String kind() {
        return "standing";
    }

    @Override
    public List<Credentials> databases() {
        return neo4jCredentials == null ? List.of() : List.of(neo4jCredentials);
    }

    @Override
    public void check(Problems problems) {
        problems.unless(inputBufferSize >= 1, "inputBufferSize", "must be at least 1");
        problems.unless(
                outputs.keySet().stream().allMatch(name -> name.matches("[^/\\p{Cntrl}]{1,100}")),
                "outputs",
                "a name has 1 to 100 characters, with no slash or control character");
    }
}
