package dev.fuze.change.replica;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trigger lets out of its database. A null part selects everything.
 *
 * @param labels a node needs one of them
 * @param nodeWhere a Cypher predicate on {@code n}
 * @param relationshipWhere a Cypher predicate on {@code r}
 */
public record Selection(
        @Nullable List<String> labels,
        @Nullable List<String> relationshipTypes,
        @Nullable List<String> properties,
        @Nullable List<String> excludedProperties,
        @Nullable String nodeWhere,
        @Nullable String relationshipWhere) {
    public static final Selection ALL = new Selection(null, null, null, null, null, null);

    /** The statement that returns those of {@code $entities} for which a predicate holds. */
    public static String query(String predicate, boolean isRelationship) {
        String variable = isRelationship ? "r" : "n";
        return "UNWIND $entities AS %1$s WITH %1$s WHERE (\n%2$s\n) RETURN %1$s".formatted(variable, predicate);
    }

    boolean takesLabels(List<String> own) {
        return labels == null || !Collections.disjoint(labels, own);
    }

    boolean takesType(String type) {
        return relationshipTypes == null || relationshipTypes.contains(type);
    }

    boolean takesProperty(String key) {
        return (properties == null || properties.contains(key))
                && (excludedProperties == null || !excludedProperties.contains(key));
    }

    public @Nullable String predicate(boolean isRelationship) {
        return isRelationship ? relationshipWhere : nodeWhere;
    }
}
