package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.NodeChange;
import dev.fuze.change.PropertyChange;
import dev.fuze.change.RelationshipChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Transaction;

/** The parameters of a trigger's statement. Only those that it names are built. */
final class Parameters {

    private final Map<String, Object> values = new HashMap<>();
    private final Transaction transaction;
    private final String statement;

    private Parameters(Transaction transaction, String statement) {
        this.transaction = transaction;
        this.statement = statement;
    }

    static Map<String, Object> of(Transaction transaction, Trigger trigger, Firing firing) {
        Parameters parameters = new Parameters(transaction, trigger.statement());
        parameters.offerEntities(firing.change());
        parameters.offer("transactionId", firing::sequence);
        parameters.offer("commitTime", firing::commitTime);
        parameters.offer("metaData", () -> GraphValues.toNeo4j(firing.change().metadata()));
        if (trigger.phase() == Trigger.Phase.AFTER) {
            parameters.offer("txData", () -> new JsonMapValue(firing.txData(trigger)));
            parameters.offer("lastTxId", firing::predecessor);
        }
        parameters.values.putAll(trigger.config().params());
        parameters.offer("trigger", trigger::name);
        return parameters.values;
    }

    private void offerEntities(Change change) {
        List<NodeChange> nodes = change.nodes();
        List<RelationshipChange> links = change.relationships();
        offer("createdNodes", () -> entities(nodes, Effect.CREATED));
        offer("deletedNodes", () -> entities(nodes, Effect.DELETED));
        offer("createdRelationships", () -> entities(links, Effect.CREATED));
        offer("deletedRelationships", () -> entities(links, Effect.DELETED));
        offer("changedNodes", () -> Summaries.ofNodes(change));
        offer("changedRelationships", () -> Summaries.ofRelationships(change));
        offer("assignedLabels", () -> byLabel(nodes, NodeChange::addedLabels));
        offer("removedLabels", () -> byLabel(nodes, NodeChange::removedLabels));
        offer("assignedNodeProperties", () -> byKey(nodes, "node", true));
        offer("removedNodeProperties", () -> byKey(nodes, "node", false));
        offer("assignedRelationshipProperties", () -> byKey(links, "relationship", true));
        offer("removedRelationshipProperties", () -> byKey(links, "relationship", false));
    }

    private void offer(String name, Supplier<Object> value) {
        for (int at = statement.indexOf('$'); at >= 0; at = statement.indexOf('$', at + 1)) {
            if (statement.startsWith(name, statement.startsWith("`", at + 1) ? at + 2 : at + 1)) {
                values.put(name, value.get());
                return;
            }
        }
    }

    private List<Entity> entities(List<? extends EntityChange> changes, Effect effect) {
        return changes.stream()
                .filter(change -> change.effect() == effect)
                .map(this::entity)
                .toList();
    }

    private Object byLabel(List<NodeChange> nodes, Function<NodeChange, List<String>> labels) {
        Map<String, List<Entity>> byLabel = new HashMap<>();
        for (NodeChange node : nodes) {
            for (String label : labels.apply(node)) {
                byLabel.computeIfAbsent(label, absent -> new ArrayList<>()).add(entity(node));
            }
        }
        return byLabel;
    }

    private Object byKey(List<? extends EntityChange> changes, String kind, boolean assigned) {
        Map<String, List<Object>> byKey = new HashMap<>();
        for (EntityChange change : changes) {
            for (PropertyChange property : change.properties()) {
                if ((property.after() != null) == assigned) {
                    Map<String, Object> entry = new HashMap<>(Map.of("key", property.key(), kind, entity(change)));
                    entry.put("old", GraphValues.toNeo4j(property.before()));
                    if (assigned) {
                        entry.put("new", GraphValues.toNeo4j(property.after()));
                    }
                    byKey.computeIfAbsent(property.key(), absent -> new ArrayList<>())
                            .add(entry);
                }
            }
        }
        return byKey;
    }

    private Entity entity(EntityChange change) {
        return change instanceof RelationshipChange link
                ? Kernel.relationship(transaction, link.id(), link.startId(), link.type(), link.endId())
                : Kernel.node(transaction, change.id());
    }
}
