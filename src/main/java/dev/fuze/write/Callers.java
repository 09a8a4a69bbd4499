package dev.fuze.write;

import static java.util.Objects.requireNonNull;

import dev.fuze.component.write.RequestRunner;
import dev.fuze.component.write.Terms;
import dev.fuze.component.write.Ticket;
import dev.fuze.component.write.Tickets;
import dev.fuze.message.Failure;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.TransactionStatement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Synchronous requests. Those that arrive while a commit is under way share the next one. In an outage a request is
 * withdrawn if it cannot have taken effect, and otherwise handed to the backlog.
 */
final class Callers {

    private static final Logger LOG = LoggerFactory.getLogger(Callers.class);

    /** How long a request waits behind a slow commit before it starts another beside it. */
    private static final long OVERTAKE_MILLIS = 50;

    /** The answer is empty if the id belongs to an earlier request. */
    private record Call(Ticket ticket, CompletableFuture<Optional<Ticket>> answer) {}

    private record Line(Terms terms, Credentials database) {}

    private final RequestRunner runner;
    private final Tickets tickets;
    private final Set<String> calling = ConcurrentHashMap.newKeySet();

    /** Has a key for each line with a commit under way. */
    private final Map<Line, List<Call>> waiting = new HashMap<>();

    private final BitSet slots = new BitSet();

    Callers(RequestRunner runner) {
        this.runner = runner;
        this.tickets = runner.tickets();
    }

    boolean isCalling(String id) {
        return calling.contains(id);
    }

    /** Empty if the id belongs to an earlier request. */
    Optional<Ticket> call(Terms terms, Ticket ticket) {
        if (!calling.add(ticket.id())) {
            return Optional.empty();
        }
        var call = new Call(ticket, new CompletableFuture<>());
        var line = new Line(terms, terms.databaseOf(ticket.request()));
        try {
            if (runner.isLikelyToShare(terms, ticket.request())) {
                join(line, call);
            } else {
                start(line, List.of(call), false);
            }
            return RequestRunner.await(call.answer(), () -> giveUpIfFrozen(line, call));
        } finally {
            calling.remove(ticket.id());
        }
    }

    private void join(Line line, Call call) {
        synchronized (this) {
            if (waiting.putIfAbsent(line, new ArrayList<>()) == null) {
                start(line, List.of(call), true);
                return;
            }
            requireNonNull(waiting.get(line)).add(call);
        }
        try {
            call.answer().get(OVERTAKE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException _) {
            overtake(line, call);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException _) {
            // The caller reads the answer next.
        }
    }

    private synchronized void overtake(Line line, Call call) {
        if (waiting.getOrDefault(line, List.of()).contains(call)) {
            start(line, requireNonNull(waiting.put(line, new ArrayList<>())), false);
        }
    }

    /** One that leads its line goes on with whoever has joined meanwhile. */
    private synchronized void start(Line line, List<Call> calls, boolean leads) {
        int slot = slots.nextClearBit(0);
        slots.set(slot);
        var _ = runner.start(() -> {
            for (List<Call> next = calls; !next.isEmpty(); next = following(line, leads, slot)) {
                run(line.terms(), next, runner.callMark(slot));
            }
            return calls;
        });
    }

    private synchronized List<Call> following(Line line, boolean leads, int slot) {
        List<Call> next = leads ? requireNonNull(waiting.put(line, new ArrayList<>())) : List.of();
        if (next.isEmpty()) {
            slots.clear(slot);
            if (leads) {
                waiting.remove(line);
            }
        }
        return next;
    }

    private void run(Terms terms, List<Call> calls, String mark) {
        var open = new LinkedHashMap<String, Call>();
        for (Call call : calls) {
            call.ticket().call(mark);
            open.put(call.ticket().id(), call);
        }
        try {
            tickets.claim(calls.stream()
                            .map(Call::ticket)
                            .filter(Callers::outlivesCall)
                            .toList())
                    .keySet()
                    .forEach(id -> requireNonNull(open.remove(id)).answer().complete(Optional.empty()));
        } catch (RuntimeException e) {
            calls.forEach(call -> call.answer().completeExceptionally(e));
            return;
        }
        try {
            runner.run(
                    terms,
                    open.values().stream().map(Call::ticket).toList(),
                    true,
                    finished ->
                            requireNonNull(open.remove(finished.id())).answer().complete(Optional.of(finished)));
        } catch (InterruptedException | RuntimeException | VirtualMachineError e) {
            abandon(terms, List.copyOf(open.values()), e);
        }
    }

    /** After a crash, nobody could ask about any other request, and nothing of it would be left to do. */
    private static boolean outlivesCall(Ticket ticket) {
        TransactionRequest request = ticket.request();
        return request.fuzeId() != null
                || !request.route().isEmpty()
                || request.statements().stream().anyMatch(TransactionStatement::hasActions);
    }

    private void abandon(Terms terms, List<Call> calls, Throwable cause) {
        var inDoubt = new ArrayList<Ticket>();
        for (Call call : calls) {
            if (!withdraw(call, cause)) {
                inDoubt.add(call.ticket());
            }
        }
        try {
            if (!inDoubt.isEmpty()) {
                // The stored ticket names the mark that may hold its receipt.
                tickets.claim(inDoubt);
                runner.enqueue(terms.policy(), inDoubt);
            }
        } catch (RuntimeException e) {
            LOG.warn("Requests whose calls were cut off could not be put in the backlog: {}", Failure.describe(e));
        }
        calls.forEach(call ->
                call.answer().completeExceptionally(new Unanswered(call.ticket().id(), Failure.describe(cause))));
    }

    /** The caller's thread and the commit's may both come here, and only the first may free the id. */
    private boolean withdraw(Call call, Throwable cause) {
        synchronized (call.answer()) {
            if (!call.ticket().withdraw()) {
                return false;
            }
            try {
                if (!call.answer().isDone() && outlivesCall(call.ticket())) {
                    tickets.forget(call.ticket());
                }
            } catch (Failure.Outage e) {
                call.answer().completeExceptionally(new Unanswered(call.ticket().id(), Failure.describe(e)));
            }
            call.answer().completeExceptionally(cause);
            return true;
        }
    }

    private void giveUpIfFrozen(Line line, Call call) {
        try {
            if (runner.isNamed(line.database())) {
                runner.requireAnswer(line.database());
            }
        } catch (Failure.Outage e) {
            if (!withdraw(call, e)) {
                // So that the id is still known should Fuze stop before the server answers.
                tickets.claim(List.of(call.ticket().untouchedCopy()));
                call.answer().completeExceptionally(new Unanswered(call.ticket().id(), Failure.describe(e)));
            }
        }
    }
}
