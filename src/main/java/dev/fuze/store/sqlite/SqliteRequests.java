package dev.fuze.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Json;
import dev.fuze.store.RequestStore;
import dev.fuze.store.Sealer;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A row for each request. */
record SqliteRequests(Sqlite sqlite, Sealer sealer) implements RequestStore {

    private static final String AMONG = " FROM request WHERE id IN (SELECT value FROM json_each(?))";
    private static final int EXPIRED_AT_ONCE = 5000;

    /** What is kept while the store is over half full, so that old results never crowd out waiting messages. */
    private static final Duration AGE_WHEN_CROWDED = Duration.ofMinutes(10);

    @Override
    public Map<String, byte[]> claim(List<Stored> requests) {
        var earlier = new HashMap<String, byte[]>();
        if (requests.isEmpty()) {
            sqlite.requireRoom();
            return earlier;
        }
        List<Object[]> rows = rows(requests);
        sqlite.transaction(() -> {
            sqlite.requireRoom();
            earlier.clear();
            earlier.putAll(find(requests.stream().map(Stored::id).toList()));
            sqlite.updateAll("INSERT OR IGNORE INTO request VALUES (?, ?, ?, ?)", rows);
        });
        return earlier;
    }

    @Override
    public void save(List<Stored> requests) {
        List<Object[]> rows = rows(requests);
        sqlite.transaction(() -> sqlite.updateAll("INSERT OR REPLACE INTO request VALUES (?, ?, ?, ?)", rows));
    }

    @Override
    public Map<String, byte[]> find(Collection<String> ids) {
        return among(ids, "sealed", row -> sealer.open(row.getBytes(2)));
    }

    @Override
    public Map<String, State> states(Collection<String> ids) {
        State[] states = State.values();
        return among(ids, "state", row -> states[row.getInt(2)]);
    }

    @Override
    public List<byte[]> called() {
        return sqlite.query(
                "SELECT sealed FROM request WHERE state = ? ORDER BY savedAt",
                row -> sealer.open(row.getBytes(1)),
                code(State.CALLED));
    }

    @Override
    public void remove(String id) {
        sqlite.update("DELETE FROM request WHERE id = ?", id);
    }

    @Override
    public void expire(Duration age) {
        int removed;
        do {
            Duration kept = sqlite.fullness() > 0.5 ? Collections.min(List.of(age, AGE_WHEN_CROWDED)) : age;
            removed = sqlite.update(
                    "DELETE FROM request WHERE rowid IN"
                            + " (SELECT rowid FROM request WHERE state = ? AND savedAt < ? ORDER BY savedAt LIMIT ?)",
                    code(State.FINISHED),
                    System.currentTimeMillis() - kept.toMillis(),
                    EXPIRED_AT_ONCE);
        } while (removed == EXPIRED_AT_ONCE);
    }

    private <T> Map<String, T> among(Collection<String> ids, String column, Sqlite.RowReader<T> reader) {
        var found = new HashMap<String, T>();
        if (!ids.isEmpty()) {
            sqlite.query(
                            "SELECT id, " + column + AMONG,
                            row -> Map.entry(row.getString(1), reader.read(row)),
                            new String(Json.bytes(ids), UTF_8))
                    .forEach(row -> found.put(row.getKey(), row.getValue()));
        }
        return found;
    }

    private List<Object[]> rows(List<Stored> requests) {
        long now = System.currentTimeMillis();
        return requests.stream()
                .map(request -> new Object[] {request.id(), code(request.state()), now, sealer.seal(request.content())})
                .toList();
    }

    private static int code(State state) {
        return switch (state) {
            case WAITING -> 0;
            case CALLED -> 1;
            case FINISHED -> 2;
        };
    }
}
