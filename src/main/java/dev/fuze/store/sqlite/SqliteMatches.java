package dev.fuze.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Batch;
import dev.fuze.message.Binary;
import dev.fuze.message.Json;
import dev.fuze.message.Limits;
import dev.fuze.store.Matches;
import dev.fuze.store.Sealer;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Consumer;

/** A row for each match, and one for each entity of each match. */
record SqliteMatches(Sqlite sqlite, Sealer sealer, SqliteBacklogs backlogs) implements Matches {

    private static final int FORMAT = 1;
    private static final int PAGE = Limits.BATCH_COUNT;

    @SuppressWarnings("ArrayRecordComponent")
    private record Row(String key, byte[] sealed) {}

    @Override
    public List<Match> find(String policy, Collection<String> keys) {
        return read("""
                SELECT matches.key, sealed FROM json_each(?) AS wanted
                CROSS JOIN matches ON policy = ? AND matches.key = wanted.value""", json(keys), policy);
    }

    @Override
    public List<Match> page(String policy, String afterKey) {
        return read(
                "SELECT key, sealed FROM matches WHERE policy = ? AND key > ? ORDER BY key LIMIT ?",
                policy,
                afterKey,
                PAGE);
    }

    @Override
    public void forEachWith(String policy, Collection<Long> entities, Consumer<List<Match>> action) {
        List<Long> inUse = sqlite.query(
                "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM match_entity WHERE policy = ? AND entity = value)",
                row -> row.getLong(1),
                json(entities),
                policy);
        var keys = new LinkedHashSet<String>();
        for (long entity : inUse) {
            List<String> more = List.of();
            do {
                more = keysWith(policy, entity, more.isEmpty() ? "" : more.getLast());
                keys.addAll(more);
                if (keys.size() >= PAGE) {
                    action.accept(find(policy, keys));
                    keys.clear();
                }
            } while (more.size() == PAGE);
        }
        if (!keys.isEmpty()) {
            action.accept(find(policy, keys));
        }
    }

    /** It asks for no room: the changes that it works off may be what fills the store. */
    @Override
    public void update(String policy, List<Match> removed, List<Match> added, Batch results) {
        if (removed.isEmpty() && added.isEmpty()) {
            return;
        }
        List<Object[]> keys = removed.stream()
                .map(match -> new Object[] {policy, match.key()})
                .toList();
        List<Object[]> rows = added.stream()
                .map(match -> new Object[] {policy, match.key(), seal(match)})
                .toList();
        backlogs.appendWith(policy, results, () -> {
            sqlite.updateAll("DELETE FROM matches WHERE policy = ? AND key = ?", keys);
            sqlite.updateAll(
                    "DELETE FROM match_entity WHERE policy = ? AND entity = ? AND key = ?",
                    entityRows(policy, removed));
            sqlite.updateAll("INSERT INTO matches VALUES (?, ?, ?)", rows);
            sqlite.updateAll("INSERT OR IGNORE INTO match_entity VALUES (?, ?, ?)", entityRows(policy, added));
        });
    }

    @Override
    public void clear(String policy) {
        sqlite.transaction(() -> {
            sqlite.update("DELETE FROM matches WHERE policy = ?", policy);
            sqlite.update("DELETE FROM match_entity WHERE policy = ?", policy);
        });
    }

    private List<String> keysWith(String policy, long entity, String afterKey) {
        return sqlite.query(
                "SELECT key FROM match_entity WHERE policy = ? AND entity = ? AND key > ? ORDER BY key LIMIT ?",
                row -> row.getString(1),
                policy,
                entity,
                afterKey,
                PAGE);
    }

    private List<Match> read(String sql, Object... arguments) {
        return sqlite.query(sql, row -> new Row(row.getString(1), row.getBytes(2)), arguments).stream()
                .map(this::open)
                .toList();
    }

    private byte[] seal(Match match) {
        var out = new Binary.Writer(FORMAT);
        return sealer.seal(
                out.list(match.entities(), out::number).bytes(match.data()).toBytes());
    }

    private Match open(Row row) {
        var in = new Binary.Reader(sealer.open(row.sealed()), FORMAT);
        return new Match(row.key(), in.list(in::number), in.bytes());
    }

    private static List<Object[]> entityRows(String policy, List<Match> matches) {
        return matches.stream()
                .flatMap(match -> match.entities().stream().map(entity -> new Object[] {policy, entity, match.key()}))
                .toList();
    }

    private static String json(Collection<?> values) {
        return new String(Json.bytes(values), UTF_8);
    }
}
