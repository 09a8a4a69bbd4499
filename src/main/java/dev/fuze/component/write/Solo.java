package dev.fuze.component.write;

import dev.fuze.component.write.Commit.Stage;
import dev.fuze.component.write.Commit.Way;
import dev.fuze.cypher.Query;
import dev.fuze.message.Failure;
import dev.fuze.policy.TransactionRequest;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.neo4j.driver.exceptions.Neo4jException;

/** Runs one request by itself until each statement has an outcome: it retries conflicts, and splits around failures. */
final class Solo {

    /** Each costs a commit that carries the outcomes so far. Past this, the rest of the request fails as one. */
    private static final int MOST_FAILURES = 1000;

    private static final int MARK_ATTEMPTS = 20;
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private final Execution execution;
    private final Ticket ticket;
    private final TransactionRequest request;
    private final Way[] ways;
    private int until;
    private boolean fuses = true;
    private int conflicts;
    private int markConflicts;
    private int failures;
    private boolean inDoubt;
    private long start;

    Solo(Execution execution, Ticket ticket) {
        this.execution = execution;
        this.ticket = ticket;
        this.request = ticket.request();
        this.ways = request.statements().stream()
                .map(each -> wayOf(execution.analyse(each.statement())))
                .toArray(Way[]::new);
        this.until = ticket.size();
    }

    void run() {
        while (!ticket.isComplete()) {
            int from = ticket.outcomes.size();
            int to = endOfCommit(from);
            start = System.currentTimeMillis();
            ticket.attempts = Math.max(ticket.attempts, conflicts + 1);
            if (ticket.unaccounted) {
                fail(
                        to,
                        from,
                        "Fuze.Interrupted",
                        "the statement commits by itself and was cut off, so part or all of it may have taken effect");
            } else if (failures == MOST_FAILURES) {
                fail(
                        ticket.size(),
                        -1,
                        "Fuze.OverLimit",
                        "these were not run, since " + MOST_FAILURES + " statements before them had failed");
            } else if (to - from > 1 && Arrays.asList(ways).subList(from, to).contains(Way.SELF_COMMITTING)) {
                fail(
                        to,
                        Arrays.asList(ways).indexOf(Way.SELF_COMMITTING),
                        "Fuze.InvalidRequest",
                        "the statement commits by itself, so it cannot be one of several unless splitAllowed is true");
            } else {
                attempt(from, to);
            }
        }
    }

    private static Way wayOf(Query query) {
        if (query.needsOwnTransaction()
                || query.procedures().stream().anyMatch(name -> name.startsWith("apoc.periodic."))) {
            return Way.SELF_COMMITTING;
        }
        return query.isCommand() ? Way.COMMAND : Way.ORDINARY;
    }

    private int endOfCommit(int from) {
        if (!request.splitAllowed()) {
            return ticket.size();
        }
        int to = from + 1;
        while (to < until && ways[from] == Way.ORDINARY && ways[to] == Way.ORDINARY) {
            to++;
        }
        return to;
    }

    private void attempt(int from, int to) {
        Way way = Arrays.stream(ways, from, to).allMatch(ways[from]::equals) ? ways[from] : Way.ORDINARY;
        boolean unrepeatable = way == Way.SELF_COMMITTING && request.writes();
        var commit = new Commit(execution, List.of(ticket), to, fuses);
        try {
            if (unrepeatable) {
                // With no receipt, only the store can say that it was sent.
                execution.requireAnswer(ticket);
                ticket.unaccounted = true;
                execution.tickets().saveProgress(ticket);
            }
            commit.run(way, conflicts > 0);
            ticket.unaccounted = false;
            conflicts = 0;
            until = ticket.size();
            if (way != Way.ORDINARY && request.writes()) {
                execution.tickets().saveProgress(ticket);
            }
        } catch (Failure.Conflict e) {
            retry(commit, to, e);
        } catch (Failure.BadData e) {
            narrow(commit, from, to, e);
        }
    }

    private void retry(Commit commit, int to, Failure.Conflict conflict) {
        boolean unreachable = conflict.getCause() instanceof Failure.Outage;
        if (commit.stage() == Stage.MARK && !unreachable) {
            // Fuze's own node is no reason to use up the request's attempts.
            if (++markConflicts == MARK_ATTEMPTS) {
                throw new Failure.Outage("the mark cannot be locked", conflict);
            }
            return;
        }
        inDoubt |= unreachable && commit.stage() == Stage.COMMIT;
        String message = Failure.describe(conflict);
        if (ticket.unaccounted) {
            fail(to, to - 1, codeOf(conflict), message + ". Part of the statement may have taken effect");
        } else if (++conflicts < execution.terms().attemptsFor(request)) {
            long longest = Math.min(LONGEST_PAUSE_MILLIS, 10L * conflicts * conflicts);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                    1 + ThreadLocalRandom.current().nextLong(longest)));
        } else {
            int index = commit.stage() == Stage.STATEMENTS && !commit.failedFused() ? commit.failedAt() : -1;
            fail(
                    ticket.size(),
                    index,
                    codeOf(conflict),
                    inDoubt ? message + ". A commit went unanswered, and may have taken effect" : message);
        }
    }

    private static String codeOf(Failure.Conflict conflict) {
        for (Throwable cause = conflict; cause != null; cause = cause.getCause()) {
            if (cause instanceof Neo4jException error
                    && String.valueOf(error.code()).startsWith("Neo.")) {
                return error.code();
            }
        }
        return "Fuze.DatabaseUnreachable";
    }

    /** Either the statement at fault is now known and comes first, or the next attempt takes fewer. */
    private void narrow(Commit commit, int from, int to, Failure.BadData cause) {
        boolean named = commit.stage() == Stage.STATEMENTS;
        int culprit = named ? commit.failedAt() : to - from == 1 ? from : -1;
        boolean splits = request.splitAllowed();
        if (commit.stage() == Stage.BEGIN) {
            fail(ticket.size(), -1, cause.code(), Failure.describe(cause));
        } else if (named && commit.failedFused()) {
            fuses = false;
        } else if (splits && culprit != from) {
            until = culprit < 0 ? (from + to) / 2 : culprit;
        } else if (ways[from] == Way.ORDINARY && (splits || to - from == 1) && changesSchema(cause)) {
            ways[from] = Way.COMMAND;
        } else {
            fail(splits ? from + 1 : to, culprit, cause.code(), Failure.describe(cause));
        }
    }

    /** Only the server knows which procedures do. */
    private static boolean changesSchema(Failure.BadData cause) {
        return cause.code().endsWith(".ForbiddenDueToTransactionType")
                || Failure.describe(cause).contains("Cannot perform schema updates in a transaction");
    }

    /** Fails the statements from the next one up to {@code to}, as one part. */
    private void fail(int to, int culprit, String code, String message) {
        int from = ticket.outcomes.size();
        long end = System.currentTimeMillis();
        for (int i = from; i < to; i++) {
            Status status = culprit < 0 || culprit == i ? Status.FAILED : Status.NOT_RUN;
            ticket.outcomes.add(new Outcome(
                    status, from, start, end, List.of(), i == from ? new Outcome.Cause(code, message, culprit) : null));
        }
        ticket.unaccounted = false;
        until = ticket.size();
        conflicts = 0;
        failures++;
    }
}
