package dev.fuze.plugin;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.LabelEntry;
import org.neo4j.graphdb.event.PropertyEntry;
import org.neo4j.graphdb.event.TransactionData;

/** Takes back whatever a transaction did to the plugin's nodes. A veto would fail the user's own wipe. */
final class Guard {

    private final Transaction transaction;
    private final TransactionData data;

    /** Nodes that are already as they were before the transaction. */
    private final Set<Node> undone = new HashSet<>();

    private Guard(Transaction transaction, TransactionData data) {
        this.transaction = transaction;
        this.data = data;
    }

    static void restore(Transaction transaction, TransactionData data) {
        Guard guard = new Guard(transaction, data);
        guard.restoreGuardedLabels();
        guard.restoreOtherLabels();
        guard.restoreProperties(data.assignedNodeProperties());
        guard.restoreProperties(data.removedNodeProperties());
        guard.detach();
    }

    /** After this, the nodes that have a guarded label are exactly those that had one before. */
    private void restoreGuardedLabels() {
        for (LabelEntry removed : data.removedLabels()) {
            if (OwnNodes.isGuarded(removed.label())) {
                if (data.isDeleted(removed.node())) {
                    Kernel.undelete(transaction, removed.node());
                    undone.add(removed.node());
                } else {
                    removed.node().addLabel(removed.label());
                }
            }
        }
        for (LabelEntry assigned : data.assignedLabels()) {
            Node node = assigned.node();
            if (OwnNodes.isGuarded(assigned.label()) && !data.isDeleted(node)) {
                if (Kernel.isCreated(transaction, node)) {
                    node.getRelationships().stream().toList().forEach(Relationship::delete);
                    node.delete();
                } else {
                    node.removeLabel(assigned.label());
                }
            }
        }
    }

    private void restoreOtherLabels() {
        for (LabelEntry assigned : data.assignedLabels()) {
            if (needsRestoring(assigned.node())) {
                assigned.node().removeLabel(assigned.label());
            }
        }
    }

    private void restoreProperties(Iterable<PropertyEntry<Node>> entries) {
        for (PropertyEntry<Node> entry : entries) {
            if (needsRestoring(entry.entity())) {
                Object before = entry.previouslyCommittedValue();
                if (before == null) {
                    entry.entity().removeProperty(entry.key());
                } else {
                    entry.entity().setProperty(entry.key(), before);
                }
            }
        }
    }

    private void detach() {
        List<Relationship> attached = new ArrayList<>();
        for (Relationship created : data.createdRelationships()) {
            if (isGuarded(created.getStartNode()) || isGuarded(created.getEndNode())) {
                attached.add(created);
            }
        }
        attached.forEach(Relationship::delete);
    }

    private boolean needsRestoring(Node node) {
        return isGuarded(node) && !undone.contains(node);
    }

    private boolean isGuarded(Node node) {
        if (Kernel.isCreated(transaction, node) || data.isDeleted(node)) {
            return false;
        }
        for (Label label : node.getLabels()) {
            if (OwnNodes.isGuarded(label)) {
                return true;
            }
        }
        return false;
    }
}
