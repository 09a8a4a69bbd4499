package dev.fuze.component.ingest;

import dev.fuze.message.Json;
import dev.fuze.store.Shelves;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** How far each stream's source has been acknowledged. It is kept in the store, as a broker keeps offsets. */
public final class Cursors {

    private static final int FORMAT = 1;
    private static final String SHELF = "ingest cursors";
    private static final String RUN = "run";

    /**
     * A place in a source.
     *
     * @param records how many records lie before it, with their checksum
     * @param token the id of the last event, or of a stream's run
     */
    record Cursor(int format, String key, long records, long checksum, String token, boolean ended) {}

    private final Shelves shelves;
    private final Map<String, Cursor> cursors = new ConcurrentHashMap<>();

    public Cursors(Shelves shelves) {
        this.shelves = shelves;
        shelves.all(SHELF).stream()
                .map(stored -> Json.read(stored, Cursor.class))
                .forEach(cursor -> cursors.put(cursor.key(), cursor));
    }

    /** Tells a stream from a deleted one of the same name, whose marks may still be in the database. */
    public synchronized String run(String policy) {
        return find(policy, RUN).map(Cursor::token).orElseGet(() -> {
            String run = UUID.randomUUID().toString().substring(0, 8);
            save(policy, RUN, 0, 0, run, false);
            return run;
        });
    }

    public void forget(String policy) {
        for (String key : List.copyOf(cursors.keySet())) {
            if (key.startsWith(key(policy, ""))) {
                shelves.remove(SHELF, key);
                cursors.remove(key);
            }
        }
    }

    Optional<Cursor> find(String policy, String source) {
        return Optional.ofNullable(cursors.get(key(policy, source)));
    }

    void save(String policy, String source, long records, long checksum, String token, boolean ended) {
        var cursor = new Cursor(FORMAT, key(policy, source), records, checksum, token, ended);
        shelves.put(SHELF, cursor.key(), Json.bytes(cursor));
        cursors.put(cursor.key(), cursor);
    }

    private static String key(String policy, String source) {
        return policy + "\n" + source;
    }
}
