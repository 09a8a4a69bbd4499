package dev.fuze.component;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.cypher.Query;
import dev.fuze.graph.Graph;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.Trigger;
import dev.fuze.store.Shelves;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Installs policies' triggers through the plugin. Before it touches a database it notes so in the store, so that the
 * triggers are removed, and their last events relayed, even if that database is down when their policy goes.
 */
public final class TriggerInstaller {

    /** A database that holds, or may hold, a policy's triggers. */
    public record Site(int format, String policy, Credentials database) {
        String key() {
            return policy + " " + database;
        }
    }

    private static final int FORMAT = 1;
    private static final String SHELF = "trigger sites";
    private static final Set<String> KNOWN_AFTER_COMMIT = Set.of("txData", "lastTxId");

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
        Graph graph = graphs.of(database);
        if (Plugin.instance(graph).isEmpty()) {
            throw new Failure.Outage(graph + " has no Fuze plugin; " + Plugin.HOW_TO_INSTALL);
        }
        alone(site, () -> {
            if (!site.equals(sites.get(site.key()))) {
                shelves.put(SHELF, site.key(), Json.bytes(site));
                sites.put(site.key(), site);
            }
            replace(graph, policy, triggers);
        });
    }

    /** Removes the triggers, unless they are wanted again by then, and forgets the site once its outbox is empty. */
    public void retire(Site site, BooleanSupplier wanted) {
        Graph graph = graphs.of(site.database());
        boolean hasPlugin = Plugin.instance(graph).isPresent();
        alone(site, () -> {
            if (wanted.getAsBoolean()) {
                return;
            }
            if (hasPlugin) {
                replace(graph, site.policy(), List.of());
            }
            // Other triggers may keep the outbox busy for ever, but then a relay is there for them too.
            if (Plugin.outbox(graph).size() == 0) {
                shelves.remove(SHELF, site.key());
                sites.remove(site.key());
            }
        });
    }

    private void alone(Site site, Runnable work) {
        ReentrantLock lock = locks.computeIfAbsent(site.key(), _ -> new ReentrantLock());
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    private static void replace(Graph graph, String policy, List<Trigger> triggers) {
        var owners = new HashMap<String, String>();
        graph.query("CALL fuze.trigger.list()", Map.of())
                .forEach(row -> owners.put(
                        row.get("name").asString(),
                        row.get("config").get("owner").asString("a user")));
        for (int order = 0; order < triggers.size(); order++) {
            Trigger trigger = triggers.get(order);
            String owner = requireNonNullElse(owners.remove(trigger.triggerName()), policy);
            if (!owner.equals(policy)) {
                throw new Failure.Outage("the trigger name " + trigger.triggerName() + " is taken by " + owner);
            }
            add(graph, policy, trigger, order);
        }
        owners.forEach((name, owner) -> {
            if (owner.equals(policy)) {
                graph.query("CALL fuze.trigger.remove($name)", Map.of("name", name));
            }
        });
    }

    private static void add(Graph graph, String policy, Trigger trigger, int order) {
        Query query = graph.prepare(trigger.triggerCypher());
        boolean deferred = trigger.phase().equals("after")
                && !query.writes()
                && !query.readsGraph()
                && KNOWN_AFTER_COMMIT.containsAll(query.parameters());
        Map<String, Object> config = Map.of(
                "owner", policy,
                "order", order,
                "deferred", deferred,
                "uidKeys", requireNonNullElse(trigger.uidKeys(), List.of()),
                "uidLabels", requireNonNullElse(trigger.uidLabels(), List.of()));
        graph.query(
                "CALL fuze.trigger.add($name, $statement, {phase: $phase}, $config)",
                Map.of(
                        "name",
                        trigger.triggerName(),
                        "statement",
                        query.text(),
                        "phase",
                        trigger.phase(),
                        "config",
                        config));
    }
}
