package dev.fuze.change;

import java.util.List;

/**
 * How txData names entities: {@code `group`:`key`:`value`}.
 *
 * @param keys identifying properties, the preferred one first
 * @param labels labels to name a node's group by, the preferred one first
 */
public record UidScheme(List<String> keys, List<String> labels) {

    public String uid(NodeChange node) {
        List<String> known = node.effect() == Effect.CREATED ? node.labelsAfter() : node.labelsBefore();
        for (String label : labels) {
            if (known.contains(label)) {
                return uid(label, node);
            }
        }
        return uid(known.isEmpty() ? "" : known.get(0), node);
    }

    public String uid(RelationshipChange relationship) {
        return uid(relationship.type(), relationship);
    }

    private String uid(String group, EntityChange entity) {
        for (String key : keys) {
            Object value = entity.knownValue(key);
            if (value != null) {
                return "`" + group + "`:`" + key + "`:`" + JsonValues.of(value) + "`";
            }
        }
        return "`" + group + "`:``:`" + entity.id() + "`";
    }
}
