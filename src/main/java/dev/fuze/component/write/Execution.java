package dev.fuze.component.write;

import dev.fuze.component.Bisection;
import dev.fuze.cypher.Query;
import dev.fuze.message.Failure;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.store.RequestStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs one batch of tickets in order. Neighbours share a commit wherever nobody could tell. */
final class Execution {

    /** How long a receipt outlasts a synchronous call that left nothing in the store. */
    private static final long CALL_GRACE_MILLIS = 60_000;

    private final RequestRunner runner;
    private final Terms terms;
    private final boolean givesUp;
    private final Settlement settlement;
    private final long startedAt = System.currentTimeMillis();
    private final Map<String, Query> analysed = new HashMap<>();
    private final Map<Database, Map<String, Query>> prepared = new HashMap<>();

    Execution(RequestRunner runner, Terms terms, boolean givesUp, Consumer<Ticket> onFinished) {
        this.runner = runner;
        this.terms = terms;
        this.givesUp = givesUp;
        this.settlement = new Settlement(runner, terms, ticket -> new Solo(this, ticket).run(), onFinished);
    }

    void run(List<Ticket> tickets) {
        try {
            runInGroups(tickets, true);
        } finally {
            settlement.flush();
        }
    }

    /** Whether the text alone allows the request to share a commit. Its actions would have to come in between. */
    static boolean mayShare(TransactionRequest request, Function<String, Query> analyse) {
        return request.requiredBookmarks().isEmpty()
                && request.statements().stream()
                        .allMatch(each -> !each.hasActions()
                                && analyse.apply(each.statement()).mayShareCommit());
    }

    Terms terms() {
        return terms;
    }

    Tickets tickets() {
        return runner.tickets();
    }

    Database databaseOf(Ticket ticket) {
        return runner.database(terms.databaseOf(ticket.request()));
    }

    Query analyse(String written) {
        return analysed.computeIfAbsent(written, RequestRunner::analyse);
    }

    Query prepare(Database database, String written) {
        return prepared.computeIfAbsent(database, _ -> new HashMap<>()).computeIfAbsent(written, database::prepare);
    }

    long keepUntil(Ticket ticket) {
        return startedAt
                + (ticket.state == RequestStore.State.CALLED
                        ? CALL_GRACE_MILLIS
                        : runner.retention().toMillis());
    }

    /** The outage itself if it is to be waited out, or else a conflict, which uses up an attempt. */
    Failure waitOrRetry(Database database, Failure.Outage outage) {
        database.marks.forget();
        boolean waits = !givesUp || database.credentials.equals(terms.database()) || database.isWorthWaiting(outage);
        return waits ? outage : new Failure.Conflict(outage);
    }

    void requireAnswer(Ticket ticket) {
        ask(databaseOf(ticket), database -> database.graph().query("RETURN 1", Map.of()));
    }

    private <T> T ask(Database database, Function<Database, T> question) {
        try {
            return question.apply(database);
        } catch (Failure.Outage e) {
            throw waitOrRetry(database, e);
        } catch (IllegalArgumentException e) {
            throw new Failure.BadData("Fuze.InvalidRequest", Failure.describe(e));
        }
    }

    private void runInGroups(List<Ticket> tickets, boolean namesBatches) {
        for (int from = 0, to; from < tickets.size(); from = to) {
            to = endOfGroup(tickets, from);
            List<Ticket> group = tickets.subList(from, to);
            Ticket first = group.getFirst();
            if (namesBatches && isFresh(first) && (first.queued || (terms.batches() && group.size() > 1))) {
                settlement.nameBatch(group);
            }
            RequestRunner.orOutage(() -> {
                Bisection.run(group, this::attempt, (_, cause) -> {
                    throw new Failure.Outage("a request could not be settled", cause);
                });
                return group;
            });
        }
    }

    private int endOfGroup(List<Ticket> tickets, int from) {
        Ticket first = tickets.get(from);
        int statements = first.size();
        int to = from + 1;
        if (mayShare(first)) {
            while (to < tickets.size() && joins(first, tickets.get(to))) {
                statements += tickets.get(to).size();
                if (statements > terms.maxBatchSize()) {
                    break;
                }
                to++;
            }
        }
        return to;
    }

    private boolean joins(Ticket first, Ticket next) {
        return mayShare(next)
                && first.queued == next.queued
                && first.request().writes() == next.request().writes()
                && terms.databaseOf(first.request()).equals(terms.databaseOf(next.request()));
    }

    private boolean mayShare(Ticket ticket) {
        return isFresh(ticket) && mayShare(ticket.request(), this::analyse);
    }

    private static boolean isFresh(Ticket ticket) {
        return !ticket.isFinished() && ticket.outcomes.isEmpty();
    }

    private void attempt(List<Ticket> some) {
        if (some.size() > 1 && !showsToTriggers(some.getFirst())) {
            some.forEach(ticket -> ticket.attempts = 1);
            new Commit(this, some, Integer.MAX_VALUE, true).run(Commit.Way.ORDINARY, false);
            if (some.stream().allMatch(Ticket::isComplete)) {
                settlement.settle(some);
            } else {
                runInGroups(some, false);
            }
            return;
        }
        for (Ticket ticket : some) {
            if (!ticket.isFinished()) {
                new Solo(this, ticket).run();
            }
            settlement.settle(List.of(ticket));
        }
    }

    private boolean showsToTriggers(Ticket first) {
        return first.request().writes()
                && !first.queued
                && !terms.batches()
                && ask(databaseOf(first), Database::hasTriggers);
    }
}
