package dev.fuze.plugin;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.TransactionData;
import org.neo4j.graphdb.event.TransactionEventListener;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.kernel.internal.event.GlobalTransactionEventListeners;
import org.neo4j.kernel.lifecycle.LifecycleAdapter;
import org.neo4j.logging.Log;

/** The plugin's one transaction listener on a running database. */
final class Attachment extends LifecycleAdapter implements TransactionEventListener<Commit> {

    private static final Map<String, Attachment> RUNNING = new ConcurrentHashMap<>();

    private final GraphDatabaseAPI database;
    private final GlobalTransactionEventListeners listeners;
    private final Log log;

    /** Neo4j gives a listener no state back when its own {@code beforeCommit} was what failed. */
    private final Map<TransactionData, Commit> vetoed = new ConcurrentHashMap<>();

    private volatile @Nullable Capture capture;

    Attachment(GraphDatabaseAPI database, GlobalTransactionEventListeners listeners, Log log) {
        this.database = database;
        this.listeners = listeners;
        this.log = log;
    }

    static Capture captureOf(GraphDatabaseService database) {
        Attachment attachment = RUNNING.get(database.databaseName());
        if (attachment == null) {
            throw new IllegalStateException("The Fuze plugin is not running on database " + database.databaseName());
        }
        return attachment.capture();
    }

    @Override
    public void start() {
        Kernel.registerLast(listeners, database.databaseName(), this);
        RUNNING.put(database.databaseName(), this);
    }

    @Override
    public void stop() {
        if (RUNNING.remove(database.databaseName(), this)) {
            listeners.unregisterTransactionEventListener(database.databaseName(), this);
        }
    }

    @Override
    public Commit beforeCommit(TransactionData data, Transaction transaction, GraphDatabaseService service) {
        boolean alone = listeners
                        .getDatabaseTransactionEventListeners(database.databaseName())
                        .size()
                == 1;
        Capture loaded = capture();
        Commit commit = new Commit(loaded, transaction, new LiveChange(transaction, data, alone, loaded.bystanders()));
        try {
            Kernel.privileged(transaction, commit::prepare);
            return commit;
        } catch (RuntimeException | Error e) {
            vetoed.put(data, commit);
            throw e;
        }
    }

    @Override
    public void afterCommit(TransactionData data, Commit commit, GraphDatabaseService service) {
        commit.committed();
    }

    @Override
    public void afterRollback(TransactionData data, @Nullable Commit state, GraphDatabaseService service) {
        Commit commit = state == null ? vetoed.remove(data) : state;
        if (commit != null) {
            commit.rolledBack();
        }
    }

    /** Loaded by whoever needs it first: the database cannot be read at the start, and no write may come sooner. */
    private Capture capture() {
        Capture loaded = capture;
        return loaded == null ? load() : loaded;
    }

    private synchronized Capture load() {
        Capture loaded = capture;
        if (loaded == null) {
            loaded = Capture.load(database, log);
            capture = loaded;
        }
        return loaded;
    }
}
