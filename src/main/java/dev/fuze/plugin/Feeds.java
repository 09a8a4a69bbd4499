package dev.fuze.plugin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;

/** Outboxes that each belong to one trigger, so that its reader can be another process than the relay. */
final class Feeds {

    private final GraphDatabaseService database;
    private final Housekeeping housekeeping;
    private final Map<String, Outbox> outboxes = new ConcurrentHashMap<>();

    Feeds(GraphDatabaseService database, Housekeeping housekeeping) {
        this.database = database;
        this.housekeeping = housekeeping;
    }

    Outbox of(String trigger) {
        return outboxes.computeIfAbsent(trigger, feed -> new Outbox(database, housekeeping, feed));
    }

    /** One transaction's entries in feeds, until it has ended. */
    static final class InFlight {

        private record Opened(Ledger ledger, long sequence) {}

        private final List<Opened> opened = new ArrayList<>();
        private final List<Long> nodeIds = new ArrayList<>();

        void append(Outbox feed, Transaction transaction, Entry entry) {
            long sequence = feed.ledger().open(1);
            opened.add(new Opened(feed.ledger(), sequence));
            nodeIds.add(feed.append(transaction, sequence, entry));
        }

        void release() {
            for (int i = 0; i < opened.size(); i++) {
                opened.get(i).ledger().release(opened.get(i).sequence(), nodeIds.get(i));
            }
        }

        void abandon() {
            opened.forEach(each -> each.ledger().abandon(each.sequence()));
        }
    }
}
