package dev.fuze.component.write;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.component.Call;
import dev.fuze.component.Calls;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.graph.ErrorPlace;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.TransactionStatement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.Neo4jException;

/** One transaction, for the next statements of one request or for all those of several. It is tried once. */
final class Commit {

    static final int RESULT_BYTES = 16 << 20;

    /** A runaway statement then costs those that it was sharing with little time. */
    private static final Duration SHARED_TIMEOUT = Duration.ofSeconds(5);

    /** Outages when a session opens, but the statement's own fault when it raises them. */
    private static final Set<String> STATEMENT_FAULTS = Set.of(
            "Neo.ClientError.Security.Forbidden",
            "Neo.ClientError.Database.DatabaseNotFound",
            "Neo.DatabaseError.General.UnknownError",
            "Neo.DatabaseError.Transaction.TransactionStartFailed");

    /** How statements have to run. */
    enum Way {
        /** In a transaction that also holds their receipt. */
        ORDINARY,
        /** Changes the schema, and so can share a transaction with no receipt. */
        COMMAND,
        /** Commits by itself, bit by bit. */
        SELF_COMMITTING
    }

    /** How far it got. */
    enum Stage {
        BEGIN,
        MARK,
        STATEMENTS,
        COMMIT
    }

    private record Step(Ticket ticket, int index, TransactionStatement statement) {}

    private final Execution execution;
    private final Database database;
    private final List<Ticket> tickets;
    private final TransactionRequest first;
    private final List<Step> steps = new ArrayList<>();
    private final List<Outcome> outcomes = new ArrayList<>();
    private Stage stage = Stage.BEGIN;
    private final boolean fuses;
    private boolean failedFused;

    /** Takes each ticket's statements from where it stands, up to the index {@code until}. */
    Commit(Execution execution, List<Ticket> tickets, int until, boolean fuses) {
        this.execution = execution;
        this.tickets = tickets;
        this.first = tickets.getFirst().request();
        this.database = execution.databaseOf(tickets.getFirst());
        this.fuses = fuses;
        for (Ticket ticket : tickets) {
            for (int i = ticket.outcomes.size(); i < Math.min(until, ticket.size()); i++) {
                steps.add(new Step(ticket, i, ticket.request().statements().get(i)));
            }
        }
    }

    /** Gives the tickets their outcomes. If a receipt shows that one has got further already, it only notes that. */
    void run(Way way, boolean alone) {
        AccessMode mode = first.writes() ? AccessMode.WRITE : AccessMode.READ;
        var options = new Graph.Options(first.requiredBookmarks(), tickets.size() > 1 ? SHARED_TIMEOUT : null);
        boolean marked = first.writes() && way == Way.ORDINARY;
        try {
            Graph graph = database.graph();
            steps.forEach(step -> execution.prepare(database, step.statement().statement()));
            if (marked) {
                database.marks.prepare();
            }
            var committed = database.inTurn(
                    alone,
                    () -> way == Way.SELF_COMMITTING
                            ? graph.autoCommit(mode, options, runner -> {
                                bind();
                                return execute(runner);
                            })
                            : graph.transaction(mode, options, transaction -> {
                                List<Ticket> ran = marked ? executeOnce(transaction) : execute(transaction::run);
                                bind();
                                return ran;
                            }));
            for (int i = 0; i < outcomes.size(); i++) {
                steps.get(i).ticket().outcomes.add(outcomes.get(i));
            }
            committed.result().forEach(ticket -> ticket.bookmark = first.writes() ? committed.bookmark() : null);
        } catch (Failure e) {
            throw sort(e);
        } catch (IllegalArgumentException e) {
            throw new Failure.BadData("Fuze.InvalidRequest", Failure.describe(e));
        } finally {
            if (marked && stage != Stage.BEGIN) {
                marks().forEach(database.marks::used);
            }
        }
    }

    Stage stage() {
        return stage;
    }

    /** After a failure among the statements, the index of the one at fault, or of the first of a fused run. */
    int failedAt() {
        return steps.get(outcomes.size()).index();
    }

    boolean failedFused() {
        return failedFused;
    }

    private void bind() {
        tickets.forEach(Ticket::bind);
    }

    private Set<String> marks() {
        return tickets.stream().map(ticket -> ticket.mark).collect(Collectors.toSet());
    }

    private List<Ticket> executeOnce(Transaction transaction) {
        stage = Stage.MARK;
        var receipts = new Receipts(transaction, marks());
        List<Ticket> ranBefore = tickets.stream().filter(receipts::catchUp).toList();
        if (!ranBefore.isEmpty()) {
            return ranBefore;
        }
        receipts.release(execution.tickets());
        execute(transaction::run);
        int from = 0;
        for (int next = 1; next <= steps.size(); next++) {
            Ticket ticket = steps.get(from).ticket();
            if (next == steps.size() || !steps.get(next).ticket().equals(ticket)) {
                receipts.add(ticket, outcomes.subList(from, next), execution.keepUntil(ticket));
                from = next;
            }
        }
        receipts.write();
        return tickets;
    }

    private List<Ticket> execute(Graph.Runner runner) {
        ServerVersion server = database.graph().version();
        var calls = new Calls(runner, server, RESULT_BYTES);
        long bytes = tickets.size() == 1 ? tickets.getFirst().resultBytes() : 0;
        stage = Stage.STATEMENTS;
        while (outcomes.size() < steps.size()) {
            List<Step> same = nextRun();
            Query query =
                    execution.prepare(database, same.getFirst().statement().statement());
            failedFused = same.size() > 1;
            // Before 4.0, a server takes the access mode as a hint for routing and no more.
            if (!first.writes()
                    && !server.atLeast(4, 0)
                    && database.graph().explain(query, query.text()).writes()) {
                throw new Failure.BadData("Neo.ClientError.Statement.AccessMode", "a read cannot change the graph");
            }
            long start = System.currentTimeMillis();
            List<List<byte[]>> rows = calls.run(same.stream()
                    .map(step ->
                            new Call(query, requireNonNullElse(step.statement().parameters(), Map.of()), null))
                    .toList());
            if (bytes + calls.resultBytes() > RESULT_BYTES) {
                throw new Failure.BadData("Fuze.OverLimit", Limits.tooLarge("the result", RESULT_BYTES));
            }
            long end = System.currentTimeMillis();
            for (int i = 0; i < same.size(); i++) {
                outcomes.add(new Outcome(Status.SUCCEEDED, same.get(i).index(), start, end, rows.get(i), null));
            }
        }
        stage = Stage.COMMIT;
        return tickets;
    }

    private List<Step> nextRun() {
        int from = outcomes.size();
        String text = steps.get(from).statement().statement();
        int to = from + 1;
        while (fuses
                && to < steps.size()
                && steps.get(to).statement().statement().equals(text)) {
            to++;
        }
        return steps.subList(from, to);
    }

    private Failure sort(Failure failure) {
        if (stage == Stage.STATEMENTS
                && failure instanceof Failure.Outage
                && failure.getCause() instanceof Neo4jException error) {
            // A shared commit that times out while it waits for a lock is told that it was stopped.
            String code = requireNonNullElse(error.code(), "");
            if (STATEMENT_FAULTS.contains(code) || (tickets.size() > 1 && code.startsWith("Neo."))) {
                database.requireAnswer();
                return new Failure.BadData(code, Failure.describe(error));
            }
        }
        if (stage == Stage.STATEMENTS && failure instanceof Failure.BadData bad) {
            String written = steps.get(outcomes.size()).statement().statement();
            String ran = execution.prepare(database, written).text();
            return ran.equals(written) ? bad : ErrorPlace.in(written, ran, bad);
        }
        if (stage == Stage.MARK && failure instanceof Failure.BadData bad) {
            // The sweep, or a user's wipe, deleted the mark while this transaction waited for it.
            return bad.code().endsWith(".EntityNotFound")
                    ? new Failure.Conflict(bad)
                    : new Failure.Outage("the mark cannot be locked", bad);
        }
        return failure instanceof Failure.Outage outage ? execution.waitOrRetry(database, outage) : failure;
    }
}
