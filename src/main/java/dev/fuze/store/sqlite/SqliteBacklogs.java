package dev.fuze.store.sqlite;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.EnvelopeCodec;
import dev.fuze.message.Limits;
import dev.fuze.store.Backlogs;
import dev.fuze.store.Sealer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** A row for each appended batch. Lanes' sizes are kept in memory, since every delivery asks for one. */
final class SqliteBacklogs implements Backlogs {

    private record Listener(String policy, Consumer<String> onLane) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Row(long sequence, int messages, byte[] sealed) {}

    private final Sqlite sqlite;
    private final Sealer sealer;
    private final Map<String, Map<String, Long>> sizes = new ConcurrentHashMap<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    SqliteBacklogs(Sqlite sqlite, Sealer sealer) {
        this.sqlite = sqlite;
        this.sealer = sealer;
        record Size(String policy, String lane, long messages) {}
        sqlite.query(
                        "SELECT policy, lane, sum(messages) FROM backlog GROUP BY policy, lane",
                        row -> new Size(row.getString(1), row.getString(2), row.getLong(3)))
                .forEach(size -> resize(size.policy(), size.lane(), size.messages()));
    }

    @Override
    public void append(String policy, Batch batch) {
        if (!batch.isEmpty()) {
            // Only a lane that holds something tries its destination again.
            appendWith(policy, batch, size(policy, batch.lane()) == 0 ? sqlite::requireReserve : sqlite::requireRoom);
        }
    }

    /** Runs other work in the same transaction. */
    void appendWith(String policy, Batch batch, Runnable work) {
        if (batch.isEmpty()) {
            sqlite.transaction(work);
            return;
        }
        byte[] sealed = sealer.seal(EnvelopeCodec.encode(batch.envelopes()));
        sqlite.transaction(
                () -> {
                    work.run();
                    sqlite.update(
                            "INSERT INTO backlog (policy, lane, messages, sealed) VALUES (?, ?, ?, ?)",
                            policy,
                            batch.lane(),
                            batch.size(),
                            sealed);
                },
                () -> resize(policy, batch.lane(), batch.size()));
        listeners.stream()
                .filter(listener -> listener.policy().equals(policy))
                .forEach(listener -> listener.onLane().accept(batch.lane()));
    }

    @Override
    public Front peek(String policy, String lane) {
        var messages = new AtomicLong();
        var bytes = new AtomicLong();
        List<Row> rows = sqlite.queryWhile(
                "SELECT sequence, messages, sealed FROM backlog WHERE policy = ? AND lane = ? ORDER BY sequence",
                row -> new Row(row.getLong(1), row.getInt(2), row.getBytes(3)),
                row -> messages.addAndGet(row.messages()) < Limits.BATCH_COUNT
                        && bytes.addAndGet(row.sealed().length) < Limits.BATCH_BYTES,
                policy,
                lane);
        List<Envelope> envelopes = rows.stream()
                .flatMap(row -> EnvelopeCodec.decode(sealer.open(row.sealed())).stream())
                .toList();
        return new Front(
                new Batch(envelopes, lane), rows.isEmpty() ? 0 : rows.getLast().sequence());
    }

    @Override
    public void remove(String policy, String lane, long through) {
        String front = " FROM backlog WHERE policy = ? AND lane = ? AND sequence <= ?";
        sqlite.exclusively(() -> {
            long removed = sqlite.number("SELECT total(messages)" + front, policy, lane, through);
            sqlite.update("DELETE" + front, policy, lane, through);
            resize(policy, lane, -removed);
        });
    }

    @Override
    public long size(String policy, String lane) {
        return sizes.getOrDefault(policy, Map.of()).getOrDefault(lane, 0L);
    }

    @Override
    public Map<String, Long> sizes(String policy) {
        return Map.copyOf(sizes.getOrDefault(policy, Map.of()));
    }

    @Override
    public Runnable onAppend(String policy, Consumer<String> onLane) {
        var listener = new Listener(policy, onLane);
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    private void resize(String policy, String lane, long change) {
        long size = size(policy, lane) + change;
        Map<String, Long> lanes = sizes.computeIfAbsent(policy, _ -> new ConcurrentHashMap<>());
        if (size == 0) {
            lanes.remove(lane);
        } else {
            lanes.put(lane, size);
        }
    }
}
