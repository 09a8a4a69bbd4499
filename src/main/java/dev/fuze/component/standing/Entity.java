package dev.fuze.component.standing;

import java.util.List;

/** Numbers nodes and relationships in one sequence, since Neo4j's ids of the two overlap. */
final class Entity {

    private Entity() {}

    static long node(long id) {
        return id << 1;
    }

    static long relationship(long id) {
        return id << 1 | 1;
    }

    static long id(long entity) {
        return entity >> 1;
    }

    static List<Long> nodeIds(List<Long> entities) {
        return entities.stream()
                .filter(entity -> (entity & 1) == 0)
                .map(Entity::id)
                .toList();
    }

    static List<Long> relationshipIds(List<Long> entities) {
        return entities.stream()
                .filter(entity -> (entity & 1) == 1)
                .map(Entity::id)
                .toList();
    }
}
