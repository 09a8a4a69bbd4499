package dev.fuze.component;

import dev.fuze.cypher.ServerVersion;
import dev.fuze.graph.Graph;
import dev.fuze.message.Batch;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;

/** The work of {@code fuze:filter} and {@code fuze:work}. */
final class Filter {

    private record Prepared(ServerVersion server, List<PreparedRule> reading, List<PreparedRule> writing) {}

    private final GraphEndpoint endpoint;
    private final boolean haltsOnStreak;
    private final List<Rule> rules;
    private final String idTag;
    private final Ledger ledger;
    private final FailureStreaks streaks;
    private volatile @Nullable Prepared prepared;

    /** The owner names the marks and the ids of the rows. */
    Filter(GraphEndpoint endpoint, List<Rule> rules, String owner, String revision, boolean haltsOnStreak) {
        this.haltsOnStreak = haltsOnStreak;
        this.endpoint = endpoint;
        this.rules = rules;
        // Hand-written routes share the default name, and one must not take another's write for its own.
        String name = endpoint.hasPolicy() ? owner : owner + " " + Ids.digest(rules.toString());
        this.idTag = Ids.digest(name).substring(0, 6);
        this.ledger = new Ledger(name, Ids.digest(revision + rules), endpoint.activity());
        this.streaks = new FailureStreaks(endpoint.activity());
    }

    Batch apply(Batch batch, Exchange exchange) throws InterruptedException {
        if (batch.isEmpty()) {
            return batch;
        }
        streaks.requireNotHalted();
        var results = new RuleResults(batch, rules);
        if (rules.stream().anyMatch(rule -> rule.cypher() != null)) {
            runCypher(batch, exchange, results);
        }
        for (Rule rule : rules) {
            if (rule.cypher() == null) {
                results.messagesFor(rule).forEach(message -> results.forward(message, rule));
            } else {
                quarantine(results, rule);
                String query = rule.name();
                Map<Integer, Failure.BadData> failures = results.failuresOf(rule);
                results.messagesFor(rule).forEach(message -> streaks.record(query, failures.get(message)));
            }
        }
        results.quarantineOrphans(endpoint);
        if (haltsOnStreak) {
            streaks.haltIfLong();
        }
        return new Batch(results.outputs(idTag));
    }

    private void runCypher(Batch batch, Exchange exchange, RuleResults results) throws InterruptedException {
        Graph graph = endpoint.graph();
        Prepared plan = prepare(graph);
        for (PreparedRule rule : plan.reading()) {
            read(graph, plan.server(), rule, results);
        }
        if (!plan.writing().isEmpty()) {
            new WritingRules(
                            graph,
                            plan.writing(),
                            ledger.open(batch, exchange),
                            results,
                            rule -> quarantine(results, rule))
                    .run();
        }
    }

    private static void read(Graph graph, ServerVersion server, PreparedRule rule, RuleResults results)
            throws InterruptedException {
        Bisection.run(
                List.copyOf(results.callsFor(rule).entrySet()),
                some -> {
                    List<Call> calls = some.stream().map(Map.Entry::getValue).toList();
                    var rows = graph.transaction(
                            AccessMode.READ, transaction -> new Calls(transaction, server).run(calls));
                    for (int i = 0; i < rows.size(); i++) {
                        results.add(some.get(i).getKey(), rule.rule(), rows.get(i));
                    }
                },
                (call, cause) -> results.fail(call.getKey(), rule.rule(), cause));
    }

    private void quarantine(RuleResults results, Rule rule) {
        endpoint.quarantine(rule.name(), "", results.takeRejections(rule));
    }

    private Prepared prepare(Graph graph) {
        Prepared known = prepared;
        if (known != null && known.server().equals(graph.version())) {
            return known;
        }
        List<PreparedRule> all = rules.stream()
                .filter(rule -> rule.cypher() != null)
                .map(rule -> prepare(rule, graph))
                .toList();
        boolean writes = all.stream().anyMatch(PreparedRule::writes);
        if (writes) {
            MarkNodes.prepare(graph);
        }
        Predicate<PreparedRule> inOrder = rule -> writes && rule.touchesGraph();
        known = new Prepared(
                graph.version(),
                all.stream().filter(inOrder.negate()).toList(),
                all.stream().filter(inOrder).toList());
        prepared = known;
        return known;
    }

    private PreparedRule prepare(Rule rule, Graph graph) {
        try {
            return PreparedRule.of(rule, graph);
        } catch (PreparedRule.Unusable e) {
            String cause = rule.name() + " cannot run: " + e.field() + ": " + e.getMessage();
            endpoint.activity().halt(cause);
            throw new Failure.Outage(cause);
        }
    }
}
