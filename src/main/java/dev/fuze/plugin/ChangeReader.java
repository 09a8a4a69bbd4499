package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.Effect;
import dev.fuze.change.NodeChange;
import dev.fuze.change.PropertyChange;
import dev.fuze.change.RelationshipChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.PropertyEntry;
import org.neo4j.graphdb.event.TransactionData;

/** Turns Neo4j's lists of a transaction's changes into a {@link Change}, leaving out all that is Fuze's own. */
final class ChangeReader {

    private final Transaction transaction;
    private final Set<String> uidKeys;
    private final Map<Node, Draft> nodes = new LinkedHashMap<>();
    private final Map<Relationship, Draft> relationships = new LinkedHashMap<>();

    private ChangeReader(Transaction transaction, Set<String> uidKeys) {
        this.transaction = transaction;
        this.uidKeys = uidKeys;
    }

    static Change read(Transaction transaction, TransactionData data, Set<String> uidKeys) {
        ChangeReader reader = new ChangeReader(transaction, uidKeys);
        reader.gather(data);
        List<RelationshipChange> relationships = reader.relationships();
        return new Change(
                System.currentTimeMillis(), GraphValues.fromNeo4j(data.metaData()), reader.nodes(), relationships);
    }

    private void gather(TransactionData data) {
        data.createdNodes().forEach(node -> nodes.put(node, new Draft(Effect.CREATED)));
        data.deletedNodes().forEach(node -> nodes.put(node, new Draft(Effect.DELETED)));
        data.createdRelationships().forEach(link -> relationships.put(link, new Draft(Effect.CREATED)));
        data.deletedRelationships().forEach(link -> relationships.put(link, new Draft(Effect.DELETED)));
        data.assignedLabels()
                .forEach(entry ->
                        draft(nodes, entry.node()).added.add(entry.label().name()));
        data.removedLabels()
                .forEach(entry ->
                        draft(nodes, entry.node()).removed.add(entry.label().name()));
        data.assignedNodeProperties().forEach(entry -> addProperty(nodes, entry, entry.value()));
        data.removedNodeProperties().forEach(entry -> addProperty(nodes, entry, null));
        data.assignedRelationshipProperties().forEach(entry -> addProperty(relationships, entry, entry.value()));
        data.removedRelationshipProperties().forEach(entry -> addProperty(relationships, entry, null));
    }

    private static <E extends Entity> void addProperty(
            Map<E, Draft> drafts, PropertyEntry<E> entry, @Nullable Object value) {
        if (!OwnNodes.isHiddenKey(entry.key())) {
            Object before = GraphValues.fromNeo4j(entry.previouslyCommittedValue());
            Object after = GraphValues.fromNeo4j(value);
            if (!Objects.deepEquals(before, after)) {
                draft(drafts, entry.entity()).properties.add(new PropertyChange(entry.key(), before, after));
            }
        }
    }

    private static <E extends Entity> Draft draft(Map<E, Draft> drafts, E entity) {
        return drafts.computeIfAbsent(entity, absent -> new Draft(Effect.UPDATED));
    }

    private List<RelationshipChange> relationships() {
        List<RelationshipChange> changes = new ArrayList<>(relationships.size());
        relationships.forEach((link, draft) -> {
            String type = link.getType().name();
            Node start = link.getStartNode();
            Node end = link.getEndNode();
            if (!OwnNodes.isHiddenLabel(type) && !isHidden(start) && !isHidden(end)) {
                nodes.computeIfAbsent(start, absent -> new Draft(Effect.UNCHANGED));
                nodes.computeIfAbsent(end, absent -> new Draft(Effect.UNCHANGED));
                changes.add(new RelationshipChange(
                        Kernel.id(link),
                        draft.effect,
                        type,
                        Kernel.id(start),
                        Kernel.id(end),
                        draft.properties,
                        keptProperties(link, draft)));
            }
        });
        return changes;
    }

    private boolean isHidden(Node node) {
        Draft draft = nodes.get(node);
        if (draft == null) {
            draft = new Draft(Effect.UNCHANGED);
        }
        return anyHidden(draft.removed) || anyHidden(labelsAfter(node, draft));
    }

    private List<NodeChange> nodes() {
        List<NodeChange> changes = new ArrayList<>(nodes.size());
        nodes.forEach((node, draft) -> {
            List<String> after = labelsAfter(node, draft);
            if (!anyHidden(draft.removed) && !anyHidden(after)) {
                changes.add(new NodeChange(
                        Kernel.id(node),
                        draft.effect,
                        inStoredOrder(labelsBefore(after, draft)),
                        inStoredOrder(after),
                        draft.properties,
                        keptProperties(node, draft)));
            }
        });
        return changes;
    }

    private static List<String> labelsAfter(Node node, Draft draft) {
        if (draft.isWhole()) {
            return draft.added;
        }
        List<String> labels = new ArrayList<>(2);
        node.getLabels().forEach(label -> labels.add(label.name()));
        return labels;
    }

    private static List<String> labelsBefore(List<String> after, Draft draft) {
        if (draft.isWhole()) {
            return draft.removed;
        }
        List<String> labels = new ArrayList<>(after);
        labels.removeAll(draft.added);
        labels.addAll(draft.removed);
        return labels;
    }

    /** A uid may name a node's first label, which must be the same one when it is created, updated and deleted. */
    private List<String> inStoredOrder(List<String> labels) {
        if (labels.size() > 1) {
            labels.sort(Comparator.comparingInt(label -> Kernel.labelId(transaction, label)));
        }
        return labels;
    }

    private Map<String, Object> keptProperties(Entity entity, Draft draft) {
        if (draft.isWhole() || uidKeys.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> kept = new HashMap<>(2);
        for (String key : uidKeys) {
            Object value = GraphValues.fromNeo4j(entity.getProperty(key, null));
            if (value != null && !OwnNodes.isHiddenKey(key)) {
                kept.put(key, value);
            }
        }
        draft.properties.forEach(property -> kept.remove(property.key()));
        return Map.copyOf(kept);
    }

    private static boolean anyHidden(List<String> labels) {
        for (String label : labels) {
            if (OwnNodes.isHiddenLabel(label)) {
                return true;
            }
        }
        return false;
    }

    /** What Neo4j's lists say about one entity; {@code added} and {@code removed} are labels. */
    private record Draft(Effect effect, List<String> added, List<String> removed, List<PropertyChange> properties) {

        Draft(Effect effect) {
            this(effect, new ArrayList<>(0), new ArrayList<>(0), new ArrayList<>(2));
        }

        /** Whether the lists hold all of the entity, so that there is nothing more to read from the graph. */
        boolean isWhole() {
            return effect == Effect.CREATED || effect == Effect.DELETED;
        }
    }
}
