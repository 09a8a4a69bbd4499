package dev.fuze.component;

import dev.fuze.graph.Graph;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Json;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.Trigger;
import dev.fuze.store.Shelves;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Installs policies' triggers. Before it touches a database it notes so in the store, so that the
 * triggers are removed, and their last events relayed, even if that database is down when their policy goes.
 */
public final class TriggerInstaller {

    /** A database that holds, or may hold, a policy's triggers. */
    public record Site(int format, String policy, Credentials database) {
        public boolean isAmong(List<Credentials> databases) {
            return databases.stream().anyMatch(other -> other.toString().equals(database.toString()));
        }

        String key() {
            return policy + " " + database;
        }
    }

    private static final int FORMAT = 1;
    private static final String SHELF = "trigger sites";

    private final Graphs graphs;
    private final Shelves shelves;
    private final Map<String, Site> sites = new ConcurrentHashMap<>();
    private final Map<String, ReentrantLock> locks = new ConcurrentHashMap<>();

    TriggerInstaller(Graphs graphs, Shelves shelves) {
        this.graphs = graphs;
        this.shelves = shelves;
        shelves.all(SHELF).stream()
                .map(stored -> Json.read(stored, Site.class))
                .forEach(site -> sites.put(site.key(), site));
    }

    public List<Site> sites() {
        return List.copyOf(sites.values());
    }

    /** Afterwards the policy has exactly these triggers there. One that is paused stays paused. */
    public void install(String policy, Credentials database, List<Trigger> triggers) {
        var site = new Site(FORMAT, policy, database);
        TriggerHost host = TriggerHost.of(graphs.of(database));
        alone(site, () -> {
            note(site);
            host.replace(policy, triggers);
        });
    }

    /** For a database that no active policy may name, and whose outbox has just been written to. */
    public void relayUntilEmpty(String owner, Credentials database) {
        var site = new Site(FORMAT, owner, database);
        alone(site, () -> note(site));
    }

    /**
     * Removes the triggers from a database that their policy no longer names, and forgets the site once its outbox is
     * empty. The policy may now name that same database in another way, and then its triggers stay.
     */
    public void retire(Site site, Supplier<List<Credentials>> wanted) {
        Graph graph = graphs.of(site.database());
        TriggerHost host = TriggerHost.of(graph);
        String identity = host.identity();
        alone(site, () -> {
            List<Credentials> databases = wanted.get();
            if (site.isAmong(databases)) {
                return;
            }
            boolean renamed = databases.stream()
                    .anyMatch(database ->
                            TriggerHost.of(graphs.of(database)).identity().equals(identity));
            if (!renamed) {
                host.replace(site.policy(), List.of());
            }
            if (renamed || Plugin.outbox(graph, Plugin.MAIN_OUTBOX).size() == 0) {
                shelves.remove(SHELF, site.key());
                sites.remove(site.key());
            }
        });
    }

    private void note(Site site) {
        if (!site.equals(sites.get(site.key()))) {
            shelves.put(SHELF, site.key(), Json.bytes(site));
            sites.put(site.key(), site);
        }
    }

    private void alone(Site site, Runnable work) {
        ReentrantLock lock = locks.computeIfAbsent(site.policy(), _ -> new ReentrantLock());
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }
}
