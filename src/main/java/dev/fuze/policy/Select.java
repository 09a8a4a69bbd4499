package dev.fuze.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.change.replica.Selection;
import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Query;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a replication trigger lets out of its database. A part that is left out selects everything.
 *
 * @param labels a node needs one of them
 * @param properties those that are sent beside the uid keys
 * @param nodeWhere a Cypher predicate on {@code n}
 * @param relationshipWhere a Cypher predicate on {@code r}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Select(
        @Nullable List<String> labels,
        @Nullable List<String> relationshipTypes,
        @Nullable List<String> properties,
        @Nullable List<String> excludedProperties,
        @Nullable String nodeWhere,
        @Nullable String relationshipWhere)
        implements Checked {

    /** The statements that evaluate its predicates, by field. */
    public Map<String, String> queries() {
        var queries = new TreeMap<String, String>();
        if (nodeWhere != null) {
            queries.put("nodeWhere", Selection.query(nodeWhere, false));
        }
        if (relationshipWhere != null) {
            queries.put("relationshipWhere", Selection.query(relationshipWhere, true));
        }
        return queries;
    }

    @Override
    public void check(Problems problems) {
        queries()
                .forEach((field, text) -> problems.checkCypher(field, () -> {
                    Cypher.check(text);
                    Query query = Query.analyse(text);
                    problems.unless(!query.writes(), field, "must not write");
                    problems.unless(query.parameters().equals(Set.of("entities")), field, "must not use parameters");
                }));
    }
}
