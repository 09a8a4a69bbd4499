package dev.fuze.component.write;

import dev.fuze.component.MarkNodes;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.neo4j.driver.AccessMode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks after the Writer's mark nodes in one database: their constraint, and their removal once they are idle. */
final class Marks {

    private static final Logger LOG = LoggerFactory.getLogger(Marks.class);
    private static final long IDLE_MILLIS = 1000;
    private static final long RETRY_MILLIS = 60_000;
    private static final String LEFT_BEHIND =
            "MATCH (m:_FuzeMark) WHERE m._fuzeId STARTS WITH $calls OR m._fuzeId STARTS WITH $requests RETURN m._fuzeId";

    private final Supplier<Graph> graph;
    private final Tickets tickets;
    private final String callPrefix;
    private final Map<String, Long> due = new ConcurrentHashMap<>();
    private volatile boolean prepared;

    Marks(Supplier<Graph> graph, Tickets tickets, String callPrefix) {
        this.graph = graph;
        this.tickets = tickets;
        this.callPrefix = callPrefix;
    }

    void prepare() {
        if (!prepared) {
            synchronized (this) {
                if (!prepared) {
                    setUp();
                    prepared = true;
                }
            }
        }
    }

    /** After an outage it may be another database. */
    void forget() {
        prepared = false;
    }

    void used(String mark) {
        due.put(mark, System.currentTimeMillis() + IDLE_MILLIS);
    }

    /** Each in a thread of its own, since a long statement may hold one. */
    void sweep() {
        long now = System.currentTimeMillis();
        due.forEach((mark, at) -> {
            if (at <= now && due.remove(mark, at)) {
                Thread.startVirtualThread(() -> sweep(mark));
            }
        });
    }

    private void setUp() {
        try {
            MarkNodes.prepare(graph.get());
            graph.get()
                    .query(LEFT_BEHIND, Map.of("calls", callPrefix, "requests", Receipts.markOf("")))
                    .forEach(row -> used(row.get(0).asString()));
        } catch (Failure.BadData | Failure.Conflict e) {
            throw new Failure.Outage("the constraint on marks cannot be made", e);
        }
    }

    private void sweep(String mark) {
        boolean stays = true;
        try {
            stays = graph.get().transaction(AccessMode.WRITE, transaction -> {
                var receipts = new Receipts(transaction, Set.of(mark));
                receipts.release(tickets);
                return receipts.write();
            });
        } catch (RuntimeException e) {
            LOG.debug("A mark stays for now", e);
        }
        if (stays) {
            due.putIfAbsent(mark, System.currentTimeMillis() + RETRY_MILLIS);
        }
    }
}
