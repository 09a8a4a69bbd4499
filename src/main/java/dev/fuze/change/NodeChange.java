package dev.fuze.change;

import java.util.List;
import java.util.Map;

/** What a transaction did to a node. A created node has no labels before it, and a deleted one none after. */
public record NodeChange(
        long id,
        Effect effect,
        List<String> labelsBefore,
        List<String> labelsAfter,
        List<PropertyChange> properties,
        Map<String, Object> keptProperties)
        implements EntityChange {

    public List<String> addedLabels() {
        return without(labelsAfter, labelsBefore);
    }

    public List<String> removedLabels() {
        return without(labelsBefore, labelsAfter);
    }

    private static List<String> without(List<String> labels, List<String> others) {
        return others.isEmpty()
                ? labels
                : labels.stream().filter(label -> !others.contains(label)).toList();
    }
}
