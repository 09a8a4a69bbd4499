package dev.fuze.component;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.cypher.Rollback;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.graph.Graph;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.policy.Credentials;
import java.util.ArrayList;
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
     * One rule or worker of a policy, and what it is given.
     *
     * @param database null for the default one
     */
    public record Step(Rule rule, @Nullable Credentials database, String message) {}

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
    private final Map<Integer, Outcome> outcomes = new TreeMap<>();

    private Trial(Graphs graphs) {
        this.graphs = graphs;
    }

    /** Each step sees what those before it wrote to its database. */
    public static List<Outcome> run(Graphs graphs, List<Step> steps) {
        var trial = new Trial(graphs);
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
        String cypher = step.rule().cypher();
        if (cypher == null) {
            outcomes.put(index, new Outcome(List.of(step.message()), false, null, null));
            return Optional.empty();
        }
        Optional<String> obstacle = Rollback.obstacle(cypher);
        if (obstacle.isPresent()) {
            String why = "it uses " + obstacle.get() + ", which a rollback might not undo";
            outcomes.put(index, new Outcome(List.of(), false, null, why));
            return Optional.empty();
        }
        try {
            var prepared = PreparedRule.of(step.rule(), graphs.of(step.database()));
            Call call = prepared.callFor(Envelope.of("trial", step.message().getBytes(UTF_8), "trial"));
            return Optional.of(new Job(index, call, prepared.writes()));
        } catch (Failure.BadData | PreparedRule.Unusable e) {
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

    private void fail(int step, RuntimeException cause) {
        outcomes.put(step, new Outcome(List.of(), false, Failure.describe(cause), null));
    }
}
