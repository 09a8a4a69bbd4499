package dev.fuze.write;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.write.Intake;
import dev.fuze.component.write.Lanes;
import dev.fuze.component.write.RequestRunner;
import dev.fuze.component.write.Terms;
import dev.fuze.component.write.Ticket;
import dev.fuze.component.write.Tickets;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Activity;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.store.Backlogs;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Writer as the REST API sees it. */
public final class Requests {

    private static final Logger LOG = LoggerFactory.getLogger(Requests.class);

    /** How long a caller waits for a request that sits in the backlog. */
    private static final Duration PATIENCE = Duration.ofSeconds(12);

    private static final Duration LOOK_EVERY = Duration.ofMillis(15);

    private final FuzeComponent fuze;
    private final RequestRunner runner;
    private final Tickets tickets;
    private final Callers callers;

    public Requests(FuzeComponent fuze) {
        this.fuze = fuze;
        this.runner = fuze.requests();
        this.tickets = runner.tickets();
        this.callers = new Callers(runner);
        fuze.monitor().of(Terms.NO_POLICY).setKind(WriterPolicy.KIND);
    }

    /** Hands the backlog the calls that the last stop cut off, so that their actions and results are not lost. */
    public void recover() {
        try {
            tickets.cutOff().forEach(ticket -> runner.enqueue(ticket.policy(), List.of(ticket)));
        } catch (Failure.Outage e) {
            LOG.warn("Requests whose calls were cut off wait for the next start: {}", Failure.describe(e));
        }
    }

    public Terms terms(String name, WriterPolicy policy) {
        return Terms.of(name, policy, runner.defaultDatabase());
    }

    public Tickets tickets() {
        return tickets;
    }

    /**
     * Runs a request now, and gives it with its outcome.
     *
     * @throws Failure.Outage if it has not run, and never will
     * @throws Unanswered if it has no outcome yet
     */
    public Ticket call(Terms terms, TransactionRequest request) {
        var intake = new Intake(terms, tickets);
        Ticket ticket = intake.ticketFor(request);
        Optional<Ticket> earlier = request.fuzeId() == null ? Optional.empty() : tickets.find(ticket.id());
        if (earlier.isEmpty()) {
            fuze.monitor().of(terms.policy()).add(Activity.Count.RECEIVED, 1);
            if (request.neo4jCredentials().size() <= 1) {
                return callers.call(terms, ticket).orElseGet(() -> awaitOutcome(ticket.id()));
            }
            // Once one database has the write, the others can no longer be left without it.
            request.neo4jCredentials().stream().filter(runner::isNamed).forEach(runner::requireAnswer);
        }
        if (earlier.filter(tickets::isSettled).isEmpty() && !callers.isCalling(ticket.id())) {
            runner.enqueue(terms.policy(), admit(intake, ticket));
        }
        return awaitOutcome(ticket.id());
    }

    /** Gives the id once the request is durable. A queued one waits for {@link #executeQueued}. */
    public String submit(Terms terms, TransactionRequest request, boolean queued) {
        var intake = new Intake(terms, tickets);
        Ticket ticket = intake.ticketFor(request);
        if (callers.isCalling(ticket.id())) {
            // That call may yet be withdrawn.
            return awaitOutcome(ticket.id()).id();
        }
        List<Ticket> unfinished = admit(intake, ticket);
        if (queued) {
            runner.enqueue(
                    terms.policy(),
                    new Batch(
                            unfinished.stream()
                                    .map(each -> each.toEnvelope(true))
                                    .toList(),
                            Lanes.QUEUED));
        } else {
            runner.enqueue(terms.policy(), unfinished);
        }
        fuze.monitor().of(terms.policy()).add(Activity.Count.RECEIVED, 1);
        return ticket.id();
    }

    /** Releases the queued requests of these policies, and waits a while for them to finish. */
    public void executeQueued(List<Terms> policies) {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (String last :
                policies.stream().flatMap(terms -> release(terms).stream()).toList()) {
            while (tickets.find(last).filter(ticket -> !ticket.isFinished()).isPresent()
                    && Instant.now().isBefore(deadline)) {
                LockSupport.parkNanos(LOOK_EVERY.toNanos());
            }
        }
    }

    /** Gives the id of the last request for each database. */
    private synchronized Collection<String> release(Terms terms) {
        Backlogs backlogs = fuze.store().backlogs();
        var last = new HashMap<String, String>();
        for (long left = backlogs.size(terms.policy(), Lanes.QUEUED); left > 0; ) {
            Backlogs.Front front = backlogs.peek(terms.policy(), Lanes.QUEUED);
            // An admitted request's stream is the lane of its database.
            for (Batch batch : Batch.byLane(front.batch().envelopes(), Envelope::stream)) {
                runner.enqueue(terms.policy(), batch);
                last.put(batch.lane(), batch.envelopes().getLast().id());
            }
            backlogs.remove(terms.policy(), Lanes.QUEUED, front.through());
            left = front.batch().isEmpty() ? 0 : left - front.batch().size();
        }
        return last.values();
    }

    /** An unfinished repeat is given again, since a crash may have come between its ticket and the backlog. */
    private static List<Ticket> admit(Intake intake, Ticket ticket) {
        return intake.admit(ticket).stream().filter(each -> !each.isFinished()).toList();
    }

    private Ticket awaitOutcome(String id) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            boolean calling = callers.isCalling(id);
            Optional<Ticket> found = tickets.find(id);
            if (found.isPresent() && tickets.isSettled(found.get())) {
                return found.get();
            } else if (found.isEmpty() && !calling) {
                throw new Failure.Outage(
                        "an earlier call with this fuzeId met an outage and has not run; send it again");
            } else if (!calling && Instant.now().isAfter(deadline)) {
                throw new Unanswered(id, "the request has not finished yet");
            }
            LockSupport.parkNanos(LOOK_EVERY.toNanos());
        }
    }
}
