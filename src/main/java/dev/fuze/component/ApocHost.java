package dev.fuze.component;

import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Query;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.policy.Trigger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * APOC, on a server without the plugin. It uses {@code apoc.trigger.add}, which takes effect at once, where
 * {@code install} can take a minute. A trigger's {@code params} say which policy installed it, and from what.
 */
record ApocHost(Graph graph) implements TriggerHost {

    private static final String OWNER = "fuzeOwner";
    private static final String DIGEST = "fuzeDigest";

    @Override
    public String identity() {
        String id = graph.version().atLeast(4, 0)
                ? "CALL db.info() YIELD id RETURN id"
                : "CALL dbms.queryJmx('org.neo4j:instance=kernel#0,name=Kernel') YIELD attributes RETURN attributes.StoreId";
        return graph.query(id, Map.of()).toString();
    }

    @Override
    public Query prepare(Trigger trigger) {
        Query query = Query.analyse(Cypher.withoutTriggerFunctions(
                graph.prepare(trigger.triggerCypher()).text()));
        if (query.parameters().contains("txData")
                || query.parameters().contains("lastTxId")
                || query.procedures().contains("apoc.broker.send")) {
            throw needsPlugin("txData and apoc.broker.send need");
        }
        graph.explain(query, trigger.triggerCypher());
        return query;
    }

    @Override
    public void replace(String policy, List<Trigger> triggers) {
        var params = new HashMap<String, Value>();
        try {
            call("list()", Map.of()).forEach(row -> params.put(row.get("name").asString(), row.get("params")));
        } catch (Failure.BadData absentOrDisabled) {
            if (triggers.isEmpty()) {
                return;
            }
            throw needsPlugin("APOC's triggers are absent or not enabled, so triggers need");
        }
        var owners = new HashMap<String, String>();
        params.forEach((name, given) -> owners.put(name, text(given, OWNER).orElse(USER)));
        TriggerHost.replace(
                owners,
                policy,
                triggers,
                trigger -> add(policy, trigger, params.get(trigger.triggerName())),
                name -> call("remove($name)", Map.of("name", name)));
    }

    private void add(String policy, Trigger trigger, @Nullable Value installed) {
        String digest = Ids.digest(trigger.phase() + " " + trigger.triggerCypher());
        if (text(installed, DIGEST).filter(digest::equals).isPresent()) {
            return;
        }
        Query query = prepare(trigger);
        // In APOC's own after phase, a write to what the transaction touched waits for that transaction's locks.
        String phase =
                trigger.phase().equals("after") && graph.version().atLeast(4, 3) ? "afterAsync" : trigger.phase();
        call(
                "add($name, $statement, {phase: $phase}, {params: $params})",
                Map.of(
                        "name",
                        trigger.triggerName(),
                        "statement",
                        query.text(),
                        "phase",
                        phase,
                        "params",
                        Map.of(OWNER, policy, DIGEST, digest)));
    }

    private List<org.neo4j.driver.Record> call(String procedure, Map<String, ?> parameters) {
        return graph.query(
                (graph.version().atLeast(2025, 6) ? "CYPHER 5 " : "") + "CALL apoc.trigger." + procedure, parameters);
    }

    private static Optional<String> text(@Nullable Value params, String key) {
        return params == null || params.isNull()
                ? Optional.empty()
                : Optional.ofNullable(params.get(key).asString(null));
    }

    private Failure.BadData needsPlugin(String what) {
        return new Failure.BadData("Fuze.NoPlugin", what + " Fuze's plugin on " + graph + ": " + Plugin.HOW_TO_INSTALL);
    }
}
