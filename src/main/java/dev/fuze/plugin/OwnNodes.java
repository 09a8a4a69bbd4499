package dev.fuze.plugin;

import java.util.Set;
import java.util.stream.Stream;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;

/** The names of what Fuze keeps in a user's graph. */
final class OwnNodes {

    static final Label OUTBOX = Label.label("_FuzeOutbox");
    static final Label TRIGGERS = Label.label("_FuzeTriggers");
    static final Label ACKNOWLEDGED = Label.label("_FuzeAcknowledged");

    static final String SEQUENCE = "_fuzeSequence";
    static final String TIME = "_fuzeTime";
    static final String FEED = "_fuzeFeed";
    static final String CONTENT = "_fuzeContent";

    private static final Set<String> GUARDED = Set.of(OUTBOX.name(), TRIGGERS.name(), ACKNOWLEDGED.name());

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

    static long sequence(Node node) {
        return (Long) node.getProperty(SEQUENCE);
    }

    static byte[] content(Node node) {
        return (byte[]) node.getProperty(CONTENT);
    }
}
