package dev.fuze.plugin;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.UserFunction;

/** Picking from a trigger's parameters. APOC Extended owns these names under {@code apoc.trigger}. */
public final class TriggerFunctions {

    @UserFunction("fuze.trigger.nodesByLabel")
    @Description("Returns the nodes with a label, or all for null, from a trigger's label or node property changes.")
    public List<Node> nodesByLabel(
            @Name("entries") @Nullable Map<String, Object> entries, @Name("label") @Nullable String label) {
        Set<Node> nodes = new LinkedHashSet<>();
        for (String key : entries == null ? Set.<String>of() : entries.keySet()) {
            for (Object entry : propertiesByKey(entries, key)) {
                if (entry instanceof Node node && (label == null || label.equals(key))) {
                    nodes.add(node);
                } else if (entry instanceof Map<?, ?> property
                        && property.get("node") instanceof Node node
                        && (label == null || node.hasLabel(Label.label(label)))) {
                    nodes.add(node);
                }
            }
        }
        return List.copyOf(nodes);
    }

    @UserFunction("fuze.trigger.propertiesByKey")
    @Description("Returns the changes of one property from a trigger's property changes.")
    @SuppressWarnings("unchecked")
    public List<Object> propertiesByKey(
            @Name("entries") @Nullable Map<String, Object> entries, @Name("key") @Nullable String key) {
        return entries != null && entries.get(key) instanceof List<?> changes ? (List<Object>) changes : List.of();
    }
}
