package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.fuze.message.Limits;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement of a request. What an answer adds to it is ignored, so an answer can be sent again. */
@JsonIgnoreProperties({"startTime", "endTime", "executionDuration", "status", "executed"})
public record TransactionStatement(
        String statement,
        @Nullable Map<String, Object> parameters,
        @Nullable Map<String, Object> metadata,
        @Nullable Actions actions)
        implements Checked {

    private static final int DEEPEST_VALUE = 100;
    private static final int MOST_ACTION_LEVELS = 10;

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
        problems.unless(fits(parameters), "parameters", "holds a number that does not fit Neo4j's 64 bits");
        checkDepth(parameters, "parameters", problems);
        checkDepth(metadata, "metadata", problems);
        problems.unless(
                actionLevels() <= MOST_ACTION_LEVELS, "actions", "are nested over " + MOST_ACTION_LEVELS + " deep");
    }

    /** Stored and shown, a request is deeper than it may have come, and must still be within {@link Limits#NESTING}. */
    static void checkDepth(@Nullable Object value, String field, Problems problems) {
        problems.unless(depthOf(value) <= DEEPEST_VALUE, field, "is nested over " + DEEPEST_VALUE + " deep");
    }

    private int actionLevels() {
        return actions == null
                ? 0
                : 1
                        + Stream.of(true, false)
                                .flatMap(success -> actionsAfter(success).stream())
                                .mapToInt(TransactionStatement::actionLevels)
                                .max()
                                .orElse(0);
    }

    private static int depthOf(@Nullable Object value) {
        int deepest = 0;
        for (Object inner : contentOf(value)) {
            deepest = Math.max(deepest, 1 + depthOf(inner));
        }
        return deepest;
    }

    private static boolean fits(@Nullable Object value) {
        for (Object inner : contentOf(value)) {
            if (!fits(inner)) {
                return false;
            }
        }
        return !(value instanceof BigInteger || (value instanceof Double number && number.isInfinite()));
    }

    private static Collection<?> contentOf(@Nullable Object value) {
        return switch (value) {
            case Map<?, ?> map -> map.values();
            case Collection<?> list -> list;
            case null, default -> List.of();
        };
    }
}
