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
 * so they cannot be the reason that a user's transaction is chosen to end a deadlock: a locked node is left for later.
 */
final class Housekeeping {

    private static final int DELETES_PER_TRANSACTION = 10_000;

    private final GraphDatabaseService database;
    private final Deque<Long> discarded = new ArrayDeque<>();

    Housekeeping(GraphDatabaseService database) {
        this.database = database;
    }

    synchronized void discard(long nodeId) {
        discarded.add(nodeId);
    }

    /** Commits a write, and discards the nodes that it supersedes. */
    synchronized void commit(List<Long> superseded, Consumer<Transaction> write) {
        List<Long> batch = discarded.stream().limit(DELETES_PER_TRANSACTION).toList();
        List<Long> locked = new ArrayList<>();
        try (Transaction own = Agenda.beginHousekeeping(database)) {
            Agenda.commit(own, transaction -> {
                write.accept(transaction);
                delete(transaction, superseded, locked);
                delete(transaction, batch, locked);
            });
        }
        batch.forEach(deleted -> discarded.remove());
        discarded.addAll(locked);
    }

    /** Tries once to delete each discarded node. */
    synchronized void sweep() {
        for (int left = discarded.size(); left > 0; left -= DELETES_PER_TRANSACTION) {
            commit(List.of(), transaction -> {});
        }
    }

    private static void delete(Transaction transaction, List<Long> nodeIds, List<Long> locked) {
        for (long id : nodeIds) {
            if (Kernel.tryLock(transaction, id)) {
                Kernel.node(transaction, id).delete();
            } else {
                locked.add(id);
            }
        }
    }
}
