package dev.fuze.change;

import java.util.List;
import java.util.Map;

/** What a transaction did to a relationship. Both ends are among the nodes of the same {@link Change}. */
public record RelationshipChange(
        long id,
        Effect effect,
        String type,
        long startId,
        long endId,
        List<PropertyChange> properties,
        Map<String, Object> keptProperties)
        implements EntityChange {}
