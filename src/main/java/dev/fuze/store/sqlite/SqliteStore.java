package dev.fuze.store.sqlite;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import dev.fuze.store.Backlogs;
import dev.fuze.store.DataDirectory;
import dev.fuze.store.Item;
import dev.fuze.store.Matches;
import dev.fuze.store.QuarantineStore;
import dev.fuze.store.RequestStore;
import dev.fuze.store.Sealer;
import dev.fuze.store.Shelves;
import dev.fuze.store.Store;
import dev.fuze.store.StoreKey;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A {@link Store} in {@code fuze.db}. The schema's version is SQLite's {@code user_version}. */
public final class SqliteStore implements Store {

    private static final String FILE = "fuze.db";
    private static final long DEFAULT_MAX_BYTES = 10L << 30;

    /** Step n takes a file from version n to version n + 1. A released step never changes. */
    private static final List<List<String>> MIGRATIONS = List.of(List.of(
            "CREATE TABLE shelf (shelf TEXT, name TEXT, sealed BLOB NOT NULL, PRIMARY KEY (shelf, name))",
            """
            CREATE TABLE backlog (sequence INTEGER PRIMARY KEY AUTOINCREMENT, policy TEXT NOT NULL,
                lane TEXT NOT NULL, messages INTEGER NOT NULL, sealed BLOB NOT NULL)""",
            "CREATE INDEX backlog_by_lane ON backlog (policy, lane, sequence, messages)",
            """
            CREATE TABLE quarantine (sequence INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
                policy TEXT NOT NULL, sealed BLOB NOT NULL)""",
            "CREATE TABLE matches (policy TEXT, key TEXT, sealed BLOB NOT NULL, PRIMARY KEY (policy, key)) WITHOUT ROWID",
            """
            CREATE TABLE match_entity (policy TEXT, entity INTEGER, key TEXT,
                PRIMARY KEY (policy, entity, key)) WITHOUT ROWID""",
            "CREATE INDEX quarantine_by_policy ON quarantine (policy, sequence)",
            """
            CREATE TABLE request (id TEXT NOT NULL UNIQUE, state INTEGER NOT NULL, savedAt INTEGER NOT NULL,
              sealed BLOB NOT NULL)""",
            "CREATE INDEX request_by_age ON request (state, savedAt)"));

    private final Sqlite sqlite;
    private final SqliteContents contents;
    private final Shelves shelves;
    private final SqliteBacklogs backlogs;
    private final Matches matches;
    private final QuarantineStore quarantine;
    private final RequestStore requests;

    public SqliteStore(Settings settings) {
        var sealer = new Sealer(new StoreKey(settings).findOrGenerate());
        sqlite = new Sqlite(
                DataDirectory.of(settings).path().resolve(FILE),
                settings.number("fuze.store.maxBytes", DEFAULT_MAX_BYTES));
        sqlite.transaction(this::migrate);
        shelves = new SqliteShelves(sqlite, sealer);
        backlogs = new SqliteBacklogs(sqlite, sealer);
        matches = new SqliteMatches(sqlite, sealer, backlogs);
        contents = new SqliteContents(sqlite, sealer, matches);
        quarantine = new SqliteQuarantine(sqlite, sealer);
        requests = new SqliteRequests(sqlite, sealer);
    }

    public static Path fileOf(Settings settings) {
        return DataDirectory.pathOf(settings).resolve(FILE);
    }

    private void migrate() {
        int version = (int) sqlite.number("PRAGMA user_version");
        if (version > MIGRATIONS.size()) {
            throw new Failure.Outage("the store has format " + version + ", which needs a newer Fuze");
        }
        MIGRATIONS.subList(version, MIGRATIONS.size()).forEach(step -> step.forEach(sqlite::update));
        sqlite.update("PRAGMA user_version = " + MIGRATIONS.size());
    }

    @Override
    public Shelves shelves() {
        return shelves;
    }

    @Override
    public Backlogs backlogs() {
        return backlogs;
    }

    @Override
    public QuarantineStore quarantine() {
        return quarantine;
    }

    @Override
    public RequestStore requests() {
        return requests;
    }

    @Override
    public void forEach(Consumer<Item> action) {
        contents.forEach(action);
    }

    @Override
    public Matches matches() {
        return matches;
    }

    @Override
    public void close() {
        sqlite.close();
    }
}
