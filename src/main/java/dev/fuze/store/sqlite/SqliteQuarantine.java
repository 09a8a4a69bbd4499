package dev.fuze.store.sqlite;

import dev.fuze.message.Limits;
import dev.fuze.store.QuarantineEntry;
import dev.fuze.store.QuarantineStore;
import dev.fuze.store.Sealer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

record SqliteQuarantine(Sqlite sqlite, Sealer sealer) implements QuarantineStore {

    @SuppressWarnings("ArrayRecordComponent")
    private record Row(long sequence, byte[] sealed) {}

    @Override
    public void add(List<QuarantineEntry> entries) {
        sqlite.transaction(() -> {
            sqlite.requireReserve();
            for (QuarantineEntry entry : entries) {
                sqlite.update(
                        "INSERT OR IGNORE INTO quarantine (id, policy, sealed) VALUES (?, ?, ?)",
                        entry.id(),
                        entry.policy(),
                        sealer.seal(entry.encode()));
            }
        });
    }

    @Override
    public Page page(@Nullable String policy, long cursor, int limit) {
        String after = " FROM quarantine WHERE sequence > ?1 AND " + (policy == null ? "?2 IS NULL" : "policy = ?2");
        var bytes = new AtomicLong();
        List<Row> rows = sqlite.queryWhile(
                "SELECT sequence, sealed" + after + " ORDER BY sequence LIMIT ?3",
                row -> new Row(row.getLong(1), row.getBytes(2)),
                row -> bytes.addAndGet(row.sealed().length) < Limits.BATCH_BYTES,
                cursor,
                policy,
                limit);
        long last = rows.isEmpty() ? cursor : rows.getLast().sequence();
        boolean more = sqlite.number("SELECT EXISTS (SELECT 1" + after + ")", last, policy) == 1;
        return new Page(rows.stream().map(row -> open(row.sealed())).toList(), more ? last : null);
    }

    @Override
    public Optional<QuarantineEntry> find(String id) {
        return sqlite.query("SELECT sealed FROM quarantine WHERE id = ?", row -> open(row.getBytes(1)), id).stream()
                .findAny();
    }

    @Override
    public void remove(List<String> ids) {
        sqlite.transaction(() -> ids.forEach(id -> sqlite.update("DELETE FROM quarantine WHERE id = ?", id)));
    }

    @Override
    public long count(String policy) {
        return sqlite.number("SELECT count(*) FROM quarantine WHERE policy = ?", policy);
    }

    private QuarantineEntry open(byte[] sealed) {
        return QuarantineEntry.decode(sealer.open(sealed));
    }
}
