package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One statement of a request. What an answer adds to it is ignored, so an answer can be sent again. */
@JsonIgnoreProperties({"startTime", "endTime", "executionDuration", "status", "executed"})
public record TransactionStatement(
        String statement,
        @Nullable Map<String, Object> parameters,
        @Nullable Map<String, Object> metadata,
        @Nullable Actions actions)
        implements Checked {

    /** What runs once the statement has been committed, or quarantined. */
    public record Actions(
            @Nullable List<TransactionStatement> onSuccess,
            @Nullable List<TransactionStatement> onFailure) {}

    public List<TransactionStatement> actionsAfter(boolean success) {
        return actions == null
                ? List.of()
                : requireNonNullElse(success ? actions.onSuccess() : actions.onFailure(), List.of());
    }

    public boolean hasActions() {
        return !actionsAfter(true).isEmpty() || !actionsAfter(false).isEmpty();
    }

    @Override
    public void check(Problems problems) {
        problems.requireText(statement, "statement", "must not be empty");
        problems.unless(fits(parameters), "parameters", "holds an integer that does not fit Neo4j's 64 bits");
    }

    private static boolean fits(@Nullable Object value) {
        return switch (value) {
            case Map<?, ?> map -> fits(map.values());
            case Collection<?> list -> list.stream().allMatch(TransactionStatement::fits);
            case null, default -> !(value instanceof BigInteger);
        };
    }
}
