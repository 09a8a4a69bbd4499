package dev.fuze.component;

import dev.fuze.cypher.Query;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a statement.
 *
 * @param resultKey the column that makes a row's JSON by itself; with none, a row is an object of all its columns
 */
public record Call(
        Query query,
        Map<String, Object> parameters,
        @Nullable String resultKey) {

    boolean fusesWith(Call other) {
        return query.text().equals(other.query.text()) && Objects.equals(resultKey, other.resultKey);
    }
}
