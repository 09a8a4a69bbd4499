package dev.fuze.component;

import dev.fuze.cypher.Query;
import dev.fuze.graph.Graph;
import dev.fuze.policy.Trigger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Fuze's plugin. It checks a statement before it takes it, and ignores a definition that it has already. */
record PluginHost(Graph graph) implements TriggerHost {

    private static final Set<String> KNOWN_AFTER_COMMIT =
            Set.of("txData", "lastTxId", "changedNodes", "changedRelationships");

    @Override
    public String identity() {
        return Plugin.instance(graph).orElse("");
    }

    @Override
    public Query prepare(Trigger trigger) {
        Query query = graph.prepare(trigger.triggerCypher());
        graph.explain(query, trigger.triggerCypher());
        if (trigger.select() != null) {
            trigger.select().queries().values().forEach(text -> graph.explain(Query.analyse(text), text));
        }
        return query;
    }

    @Override
    public void replace(String policy, List<Trigger> triggers) {
        var owners = new HashMap<String, String>();
        graph.query("CALL fuze.trigger.list()", Map.of())
                .forEach(row -> owners.put(
                        row.get("name").asString(),
                        row.get("config").get("owner").asString(USER)));
        if (!owners.containsValue(policy)) {
            // The plugin may be new here, and APOC must not run the same triggers beside it.
            new ApocHost(graph).replace(policy, List.of());
        }
        TriggerHost.replace(
                owners,
                policy,
                triggers,
                trigger -> add(policy, trigger, triggers.indexOf(trigger)),
                name -> graph.query("CALL fuze.trigger.remove($name)", Map.of("name", name)));
    }

    private void add(String policy, Trigger trigger, int order) {
        Query query = graph.prepare(trigger.triggerCypher());
        boolean deferred = trigger.phase().equals("after")
                && !query.writes()
                && !query.readsGraph()
                && KNOWN_AFTER_COMMIT.containsAll(query.parameters());
        var config = new HashMap<>(trigger.outlet());
        config.putAll(Map.of("owner", policy, "order", order, "deferred", deferred));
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
