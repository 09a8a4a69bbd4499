package dev.fuze.component;

import dev.fuze.graph.Graph;
import dev.fuze.message.Binary;
import dev.fuze.message.Failure;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Transaction;

/**
 * Runs the rules that write, and those that could see their writes, over one batch. They go message by message, as
 * each may depend on the one before, and once for each message.
 */
final class WritingRules {

    private static final int OUTCOME_FORMAT = 1;

    private record Job(PreparedRule prepared, Call call) {}

    private final Graph graph;
    private final Ledger.Page ledger;
    private final RuleResults results;
    private final Consumer<Rule> quarantine;
    private final List<List<Job>> jobs;
    private final boolean mayShareCommit;
    private @Nullable Calls lastAttempt;

    /** A rule's rejections go to {@code quarantine} at once, before the mark moves past them. */
    WritingRules(
            Graph graph, List<PreparedRule> rules, Ledger.Page ledger, RuleResults results, Consumer<Rule> quarantine) {
        this.graph = graph;
        this.ledger = ledger;
        this.results = results;
        this.quarantine = quarantine;
        this.jobs =
                Stream.<List<Job>>generate(ArrayList::new).limit(results.size()).toList();
        this.mayShareCommit =
                rules.stream().allMatch(rule -> !rule.writes() || rule.query().mayShareCommit());
        for (PreparedRule rule : rules) {
            results.callsFor(rule).forEach((message, call) -> jobs.get(message).add(new Job(rule, call)));
            quarantine.accept(rule.rule());
        }
    }

    void run() throws InterruptedException {
        List<List<Integer>> commits = IntStream.range(0, jobs.size())
                .boxed()
                .gather(Gatherers.windowFixed(mayShareCommit ? jobs.size() : 1))
                .toList();
        for (List<Integer> messages : commits) {
            Bisection.run(messages, this::commit, this::goOnWithoutFailedRule);
        }
    }

    private void commit(List<Integer> messages) {
        lastAttempt = null;
        graph.transaction(
                        AccessMode.WRITE,
                        transaction -> ledger.once(transaction, messages, fresh -> write(transaction, fresh)))
                .forEach(this::addOutcome);
    }

    private List<byte[]> write(Transaction transaction, List<Integer> messages) {
        var calls = new Calls(transaction, graph.version());
        lastAttempt = calls;
        Iterator<List<byte[]>> rows = calls.run(messages.stream()
                        .flatMap(message -> jobs.get(message).stream().map(Job::call))
                        .toList())
                .iterator();
        var outcomes = new ArrayList<byte[]>();
        for (int message : messages) {
            var out = new Binary.Writer(OUTCOME_FORMAT);
            out.list(
                    jobs.get(message),
                    job -> out.number(job.prepared().rule().key()).list(rows.next(), out::bytes));
            outcomes.add(out.toBytes());
        }
        return outcomes;
    }

    private void addOutcome(int message, byte[] outcome) {
        var in = new Binary.Reader(outcome, OUTCOME_FORMAT);
        for (long left = in.number(); left > 0; left--) {
            results.add(message, (int) in.number(), in.list(in::bytes));
        }
    }

    private void goOnWithoutFailedRule(int message, Failure.BadData cause) throws InterruptedException {
        List<Job> left = jobs.get(message);
        Calls attempt = lastAttempt;
        if (attempt == null || left.isEmpty()) {
            throw new Failure.Outage("the mark cannot be written", cause);
        }
        // A failure at the commit names no statement, so the last rule that wrote takes it.
        Job failed = attempt.finished() < left.size()
                ? left.get(attempt.finished())
                : left.reversed().stream()
                        .filter(job -> job.prepared().writes())
                        .findFirst()
                        .orElse(left.getLast());
        left.remove(failed);
        results.fail(message, failed.prepared().rule(), cause);
        quarantine.accept(failed.prepared().rule());
        Bisection.run(List.of(message), this::commit, this::goOnWithoutFailedRule);
    }
}
