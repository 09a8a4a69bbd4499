package dev.fuze.plugin;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;

/**
 * The plugin's own transactions, which also delete the nodes that it has discarded. They never wait for a node's lock,
 * so they cannot be the reason that a user's transaction is chosen to end a deadlock. A node that is locked, or that
 * {@link Bystanders} may have found, is left for later.
 */
final class Housekeeping {

    private static final int DELETES_PER_TRANSACTION = 10_000;

    private final GraphDatabaseService database;
    private final Bystanders bystanders;
    private final Deque<Long> discarded = new ArrayDeque<>();

    Housekeeping(GraphDatabaseService database, Bystanders bystanders) {
        this.database = database;
        this.bystanders = bystanders;
    }

    synchronized void discard(long nodeId) {
        discarded.add(nodeId);
    }

    /** Commits a write, and discards the nodes that it supersedes. */
    synchronized void commit(List<Long> superseded, Consumer<Transaction> write) {
        List<Long> batch = discarded.stream().limit(DELETES_PER_TRANSACTION).toList();
        List<Long> left = new ArrayList<>(superseded);
        left.addAll(batch);
        try (Transaction own = Agenda.beginHousekeeping(database)) {
            Agenda.commit(own, transaction -> {
                write.accept(transaction);
                if (!bystanders.arePresent()) {
                    left.removeIf(nodeId -> tryDelete(transaction, nodeId));
                }
            });
        }
        batch.forEach(taken -> discarded.remove());
        discarded.addAll(left);
    }

    /** Tries once to delete each discarded node. */
    synchronized void sweep() {
        for (int left = discarded.size(); left > 0 && !bystanders.arePresent(); left -= DELETES_PER_TRANSACTION) {
            commit(List.of(), transaction -> {});
        }
    }

    private static boolean tryDelete(Transaction transaction, long nodeId) {
        boolean locked = Kernel.tryLock(transaction, nodeId);
        if (locked) {
            Kernel.node(transaction, nodeId).delete();
        }
        return locked;
    }
}
