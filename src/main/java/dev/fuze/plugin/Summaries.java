package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.NodeChange;
import dev.fuze.change.PropertyChange;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A small map for each changed entity, for triggers that need to know what changed and not its values. */
final class Summaries {
    private Summaries() {}

    static List<Map<String, Object>> ofNodes(Change change) {
        return change.nodes().stream()
                .filter(node -> node.effect() != Effect.UNCHANGED)
                .map(node -> Map.<String, Object>of(
                        "id", node.id(),
                        "effect", node.effect().name(),
                        "labels", labelsBeforeOrAfter(node),
                        "relabelled", !node.labelsBefore().equals(node.labelsAfter()),
                        "keys", updatedKeys(node)))
                .toList();
    }

    static List<Map<String, Object>> ofRelationships(Change change) {
        return change.relationships().stream()
                .map(link -> Map.<String, Object>of(
                        "id", link.id(),
                        "effect", link.effect().name(),
                        "type", link.type(),
                        "keys", updatedKeys(link)))
                .toList();
    }

    private static List<String> labelsBeforeOrAfter(NodeChange node) {
        return Stream.concat(node.labelsAfter().stream(), node.removedLabels().stream())
                .toList();
    }

    private static List<String> updatedKeys(EntityChange entity) {
        return entity.effect() == Effect.UPDATED
                ? entity.properties().stream().map(PropertyChange::key).toList()
                : List.of();
    }
}
