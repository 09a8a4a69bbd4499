package dev.fuze.plugin;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;

/** The names of what Fuze keeps in a user's graph. */
final class OwnNodes {

    static final Label OUTBOX = Label.label("_FuzeOutbox");
    static final Label TRIGGERS = Label.label("_FuzeTriggers");
    static final Label ACKNOWLEDGED = Label.label("_FuzeAcknowledged");

    static final Label TOMBSTONES = Label.label("_FuzeTombstones");
    static final Label SEEN = Label.label("_FuzeSeen");
    static final Label CONFLICTS = Label.label("_FuzeConflicts");
    static final Label UNMATCHED = Label.label("_FuzeUnmatched");
    static final Label CHAIN = Label.label("_FuzeChain");
    static final Label HELD = Label.label("_FuzeHeld");

    static final String CHAIN_NAME = "_fuzeChain";
    static final String SEQUENCE = "_fuzeSequence";
    static final String TIME = "_fuzeTime";
    static final String FEED = "_fuzeFeed";
    static final String CONTENT = "_fuzeContent";

    private static final Set<String> GUARDED = Stream.of(
                    OUTBOX, TRIGGERS, ACKNOWLEDGED, TOMBSTONES, SEEN, CONFLICTS, UNMATCHED, CHAIN, HELD)
            .map(Label::name)
            .collect(Collectors.toSet());

    private OwnNodes() {}

    /** Whether only the plugin may write nodes with this label. Fuze writes its other nodes over Bolt. */
    static boolean isGuarded(Label label) {
        return GUARDED.contains(label.name());
    }

    static boolean areNamedIn(String statement) {
        return GUARDED.stream().anyMatch(statement::contains);
    }

    static boolean isHiddenLabel(String labelOrType) {
        return labelOrType.startsWith("_Fuze");
    }

    static boolean isHiddenKey(String key) {
        return key.startsWith("_fuze");
    }

    /** Creates a node of a feed, or with {@link Outbox#MAIN} of none. */
    static Node create(Transaction transaction, Label label, String feed) {
        Node node = transaction.createNode(label);
        if (!feed.equals(Outbox.MAIN)) {
            node.setProperty(FEED, feed);
        }
        return node;
    }

    static Stream<Node> find(Transaction transaction, Label label, String feed) {
        return transaction.findNodes(label).stream().filter(node -> feed.equals(node.getProperty(FEED, Outbox.MAIN)));
    }

    /** No source sends such a name, so only a damaged message can. */
    static void requireNotReserved(String name, boolean isLabelOrType) {
        if (isLabelOrType ? isHiddenLabel(name) : isHiddenKey(name)) {
            throw new IllegalArgumentException("The name " + name + " is reserved for Fuze");
        }
    }

    static boolean isHidden(Entity entity) {
        if (entity instanceof Relationship link) {
            return isHiddenLabel(link.getType().name()) || isHidden(link.getStartNode()) || isHidden(link.getEndNode());
        }
        for (Label label : ((Node) entity).getLabels()) {
            if (isHiddenLabel(label.name())) {
                return true;
            }
        }
        return false;
    }

    /** Returns the new node's id. */
    static long create(Transaction transaction, Label label, long sequence, byte[] content) {
        return fill(transaction.createNode(label), sequence, content);
    }

    /** Returns the node's id. */
    static long fill(Node node, long sequence, byte[] content) {
        node.setProperty(SEQUENCE, sequence);
        node.setProperty(CONTENT, content);
        return Kernel.id(node);
    }

    static long sequence(Node node) {
        return (Long) node.getProperty(SEQUENCE);
    }

    static byte[] content(Node node) {
        return (byte[]) node.getProperty(CONTENT);
    }
}
