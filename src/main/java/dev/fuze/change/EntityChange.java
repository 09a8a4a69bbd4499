package dev.fuze.change;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a transaction did to one node or relationship. */
public sealed interface EntityChange permits NodeChange, RelationshipChange {

    /** Neo4j's internal id, which is unique within one change and reused later. */
    long id();

    Effect effect();

    /** The properties that changed: all of them for a created or a deleted entity. */
    List<PropertyChange> properties();

    /** Those unchanged properties that were captured, which include the ones that identify the entity. */
    Map<String, Object> keptProperties();

    /** A property as others know the entity by it: its value before the transaction, unless that created the entity. */
    default @Nullable Object knownValue(String key) {
        for (PropertyChange property : properties()) {
            if (property.key().equals(key)) {
                return effect() == Effect.CREATED ? property.after() : property.before();
            }
        }
        return keptProperties().get(key);
    }
}
