package dev.fuze.plugin;

import dev.fuze.plugin.Ledger.Slot;
import dev.fuze.plugin.OutboxProcedures.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.TerminationGuard;

/** One answer to the relay: whole entries up to the limits, with their deferred triggers run. */
final class OutboxReader {

    private static final int SLOTS_AT_A_TIME = 256;

    /** Neo4j does not interrupt a procedure whose transaction has ended, so a waiting one has to look. */
    private static final long TERMINATION_CHECK_MILLIS = 100;

    private final List<Row> rows = new ArrayList<>();
    private final Capture capture;
    private final Outbox outbox;
    private final Transaction transaction;
    private final TerminationGuard termination;
    private final long maxCount;
    private final long maxBytes;
    private long bytes;
    private long cursor;
    private boolean full;

    OutboxReader(
            Capture capture,
            String feed,
            Transaction transaction,
            TerminationGuard termination,
            long maxCount,
            long maxBytes) {
        this.capture = capture;
        this.outbox = capture.outbox(feed);
        this.transaction = transaction;
        this.termination = termination;
        this.maxCount = maxCount;
        this.maxBytes = maxBytes;
    }

    List<Row> read(long after, long waitMillis) throws InterruptedException {
        long start = System.nanoTime();
        cursor = after;
        while (!full && capture.database().isAvailable(0)) {
            termination.check();
            long waitLeft = waitMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            List<Slot> slots = outbox.ledger().after(cursor, SLOTS_AT_A_TIME);
            if (!slots.isEmpty()) {
                take(slots);
                long lastWithRows =
                        rows.isEmpty() ? after : rows.get(rows.size() - 1).sequence();
                if (cursor > lastWithRows) {
                    outbox.skipSilent(lastWithRows, cursor);
                }
                if (!rows.isEmpty() && slots.size() < SLOTS_AT_A_TIME) {
                    break;
                }
            } else if (rows.isEmpty() && waitLeft > 0) {
                outbox.ledger().await(cursor, Math.min(waitLeft, TERMINATION_CHECK_MILLIS));
            } else {
                break;
            }
        }
        if (rows.isEmpty() && capture.database().isAvailable(0)) {
            capture.tidy();
        }
        return rows;
    }

    private void take(List<Slot> slots) {
        for (int i = 0; i < slots.size() && !full; i++) {
            termination.check();
            Slot slot = slots.get(i);
            List<Row> more =
                    settledEntry(slot).map(entry -> rowsOf(slot, entry)).orElse(List.of());
            long moreBytes = more.stream().mapToLong(row -> row.body().length).sum();
            if (!rows.isEmpty() && (rows.size() + more.size() > maxCount || bytes + moreBytes > maxBytes)) {
                full = true;
            } else {
                rows.addAll(more);
                bytes += moreBytes;
                cursor = slot.sequence();
                full = !rows.isEmpty() && (rows.size() >= maxCount || bytes >= maxBytes);
            }
        }
    }

    /** A trigger that is owed and not deferred was cut off by a crash. Of several readers, only one may run it. */
    private Optional<Entry> settledEntry(Slot slot) {
        Optional<Entry> entry = outbox.entry(transaction, slot);
        if (entry.isEmpty() || entry.get().parts().stream().noneMatch(OutboxReader::wasCutOff)) {
            return entry;
        }
        synchronized (capture.runner()) {
            return outbox.entry(transaction, slot).map(stored -> settle(slot, stored));
        }
    }

    private Entry settle(Slot slot, Entry stored) {
        Entry entry = stored;
        for (int i = 0; i < stored.parts().size(); i++) {
            if (wasCutOff(stored.parts().get(i))) {
                entry = capture.runner().settle(entry, slot.nodeId(), i, stored.firing(slot));
            }
        }
        return entry;
    }

    private static boolean wasCutOff(Part part) {
        return part.isOwed() && !part.sender().isDeferred();
    }

    private List<Row> rowsOf(Slot slot, Entry entry) {
        List<Row> found = new ArrayList<>();
        for (int i = 0; i < entry.parts().size(); i++) {
            Part stored = entry.parts().get(i);
            Part part = stored.isOwed() ? capture.runner().evaluate(stored.sender(), entry.firing(slot)) : stored;
            if (part.error() != null) {
                byte[] txData = MessageJson.toBytes(entry.firing(slot).txData(part.sender()));
                found.add(row(slot, entry.messageId(slot.sequence(), i, 0), part, null, txData));
            }
            for (int j = 0; j < part.messages().size(); j++) {
                Message message = part.messages().get(j);
                found.add(row(slot, entry.messageId(slot.sequence(), i, j), part, message, message.body()));
            }
        }
        return found;
    }

    private static Row row(Slot slot, String id, Part part, @Nullable Message message, byte[] body) {
        Trigger trigger = part.trigger();
        return new Row(
                slot.sequence(),
                id,
                message == null ? null : message.connection(),
                message == null ? null : message.configuration(),
                body,
                part.error(),
                trigger == null ? null : trigger.name(),
                trigger == null ? null : trigger.config().owner());
    }
}
