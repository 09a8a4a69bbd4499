package dev.fuze.component;

import static java.util.Objects.requireNonNull;

import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Paths;
import dev.fuze.cypher.Query;
import dev.fuze.graph.Graph;
import dev.fuze.graph.JsonParameter;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import java.util.Collections;
import java.util.TreeSet;

/** A rule with Cypher, as one server understands it. */
public record PreparedRule(Rule rule, Query query, Paths reads, boolean writes) {

    /** A rule that could never work, whatever the message. */
    public static final class Unusable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final String field;

        Unusable(String field, String message) {
            super(message);
            this.field = field;
        }

        public String field() {
            return field;
        }
    }

    /** Asks the server, which alone knows its procedures and whether they write. */
    public static PreparedRule of(Rule rule, Graph graph) {
        String written = requireNonNull(rule.cypher());
        Query query = graph.prepare(Cypher.binding(written, rule.parameter()));
        Graph.Plan plan;
        try {
            plan = graph.explain(query, written);
        } catch (Failure.BadData e) {
            throw new Unusable("cypher", Failure.describe(e));
        }
        var unknown = new TreeSet<>(query.parameters());
        unknown.remove(rule.parameter());
        if (!unknown.isEmpty()) {
            throw new Unusable(
                    "cypher",
                    "uses $" + unknown.first() + ", but " + (rule.worker() == null ? "a rule" : "a worker")
                            + "'s only parameter is $" + rule.parameter());
        }
        if (query.needsOwnTransaction()) {
            throw new Unusable("cypher", "cannot use IN TRANSACTIONS, since a message is written whole or not at all");
        }
        if (rule.resultKey() != null && !plan.columns().contains(rule.resultKey())) {
            throw new Unusable("resultKey", "is not one of the columns " + plan.columns() + " that the rule returns");
        }
        // A send may be made in a read transaction, but like a write it must happen once.
        return new PreparedRule(
                rule,
                query,
                query.reads(rule.parameter()),
                plan.writes() || query.procedures().contains("apoc.broker.send"));
    }

    boolean touchesGraph() {
        return writes || query.readsGraph();
    }

    /** A message that is not JSON is {@link Failure.BadData}. */
    Call callFor(Envelope message) {
        Object value = JsonParameter.read(message.body(), reads);
        return new Call(query, Collections.singletonMap(rule.parameter(), value), rule.resultKey());
    }
}
