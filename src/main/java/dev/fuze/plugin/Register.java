package dev.fuze.plugin;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;

/**
 * One stored value. A write makes a new node and discards the old one, because a user's transaction may hold the old
 * one's lock for as long as it likes.
 */
final class Register {

    private final Housekeeping housekeeping;
    private final Label label;
    private final String feed;
    private byte @Nullable [] loaded;
    private List<Long> current = List.of();
    private long generation;

    Register(GraphDatabaseService database, Housekeeping housekeeping, Label label, String feed) {
        this.housekeeping = housekeeping;
        this.label = label;
        this.feed = feed;
        try (Transaction transaction = database.beginTx()) {
            List<Node> nodes =
                    new ArrayList<>(OwnNodes.find(transaction, label, feed).toList());
            nodes.sort(Comparator.comparingLong(OwnNodes::sequence));
            if (!nodes.isEmpty()) {
                Node newest = nodes.remove(nodes.size() - 1);
                loaded = OwnNodes.content(newest);
                generation = OwnNodes.sequence(newest);
                current = List.of(Kernel.id(newest));
            }
            nodes.forEach(stale -> housekeeping.discard(Kernel.id(stale)));
        }
    }

    /** The value as it was when the database started. */
    Optional<byte[]> loaded() {
        return Optional.ofNullable(loaded);
    }

    synchronized void write(byte[] content) {
        List<Long> created = new ArrayList<>();
        housekeeping.commit(
                current,
                transaction ->
                        created.add(OwnNodes.fill(OwnNodes.create(transaction, label, feed), ++generation, content)));
        current = created;
    }
}
