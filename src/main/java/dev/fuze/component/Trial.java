package dev.fuze.component;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.Rollback;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.graph.Graph;
import dev.fuze.graph.Graphs;
import dev.fuze.graph.JsonParameter;
import dev.fuze.message.Failure;
import dev.fuze.policy.Credentials;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;

/** Runs queries on one message as a route would, in a transaction that is rolled back. */
public final class Trial {

    /**
     * One query of a policy. Without Cypher it forwards the message.
     *
     * @param parameter the name under which the query finds the message
     * @param database null for the default one
     */
    public record Step(
            @Nullable String cypher,
            @Nullable String resultKey,
            String parameter,
            @Nullable Credentials database) {}

    /**
     * What a step made of the message.
     *
     * @param writes whether it would write, or call {@code apoc.broker.send}
     * @param error why the message would go to quarantine
     * @param skipped why the step was not run
     */
    public record Outcome(
            List<String> messages,
            boolean writes,
            @Nullable String error,
            @Nullable String skipped) {}

    private record Job(int step, Call call, boolean writes) {}

    private final Graphs graphs;
    private final String message;
    private final Map<Integer, Outcome> outcomes = new TreeMap<>();

    private Trial(Graphs graphs, String message) {
        this.graphs = graphs;
        this.message = message;
    }

    /** Each step sees what those before it wrote to its database. */
    public static List<Outcome> run(Graphs graphs, List<Step> steps, String message) {
        var trial = new Trial(graphs, message);
        var jobs = new LinkedHashMap<Graph, List<Job>>();
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            trial.prepare(i, step)
                    .ifPresent(job -> jobs.computeIfAbsent(graphs.of(step.database()), _ -> new ArrayList<>())
                            .add(job));
        }
        jobs.forEach(trial::runAll);
        return List.copyOf(trial.outcomes.values());
    }

    private Optional<Job> prepare(int index, Step step) {
        String cypher = step.cypher();
        if (cypher == null) {
            outcomes.put(index, new Outcome(List.of(message), false, null, null));
            return Optional.empty();
        }
        Optional<String> obstacle = Rollback.obstacle(cypher);
        if (obstacle.isPresent()) {
            String why = "it uses " + obstacle.get() + ", which a rollback might not undo";
            outcomes.put(index, new Outcome(List.of(), false, null, why));
            return Optional.empty();
        }
        try {
            Graph graph = graphs.of(step.database());
            Query query = graph.prepare(Cypher.binding(cypher, step.parameter()));
            boolean writes =
                    graph.explain(query, cypher).writes() || query.procedures().contains("apoc.broker.send");
            Object value = JsonParameter.read(message.getBytes(UTF_8), query.reads(step.parameter()));
            var call = new Call(query, Collections.singletonMap(step.parameter(), value), step.resultKey());
            return Optional.of(new Job(index, call, writes));
        } catch (Failure.BadData e) {
            fail(index, e);
            return Optional.empty();
        }
    }

    /** A failure ends the transaction, so the other steps run again without the one that failed. */
    private void runAll(Graph graph, List<Job> jobs) {
        ServerVersion server = graph.version();
        while (!jobs.isEmpty()) {
            var finished = new AtomicInteger();
            try {
                graph.rehearse(transaction -> jobs.forEach(job -> {
                    run(job, transaction, server);
                    finished.incrementAndGet();
                }));
                return;
            } catch (Failure.BadData e) {
                fail(jobs.remove(Math.min(finished.get(), jobs.size() - 1)).step(), e);
            }
        }
    }

    private void run(Job job, Transaction transaction, ServerVersion server) {
        List<String> rows = new Calls(transaction, server)
                .run(List.of(job.call())).getFirst().stream()
                        .map(row -> new String(row, UTF_8))
                        .toList();
        outcomes.put(job.step(), new Outcome(rows, job.writes(), null, null));
    }

    private void fail(int step, Failure.BadData cause) {
        outcomes.put(step, new Outcome(List.of(), false, Failure.describe(cause), null));
    }
}
