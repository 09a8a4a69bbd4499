package dev.fuze.component.write;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.message.Rejection;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.store.RequestStore.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns requests into tickets: it gives each an id, finds what a repeated id stands for, and makes a child a database. */
public final class Intake {

    private final Terms terms;
    private final Tickets tickets;
    private final RequestIds ids;
    private final Map<Credentials, String> lanes = new HashMap<>();

    public Intake(Terms terms, Tickets tickets) {
        this.terms = terms;
        this.tickets = tickets;
        this.ids = new RequestIds(terms.policy());
    }

    /** Stores nothing. */
    public Ticket ticketFor(TransactionRequest request) {
        return ticket(Objects.requireNonNullElseGet(request.fuzeId(), RequestIds::fresh), Json.bytes(request), request);
    }

    /** Stores the ticket unless its id is taken, and gives the tickets to run for that id. */
    public List<Ticket> admit(Ticket ticket) {
        return runnable(tickets.claim(List.of(ticket)).getOrDefault(ticket.id(), ticket));
    }

    /**
     * The tickets to run for a batch of messages, in order. Only those whose ids could also come by another way are
     * stored now.
     *
     * @param replayed makes each a new request, whose parent is the one that failed
     */
    public List<Ticket> read(
            Batch batch,
            boolean replayed,
            Function<byte[], TransactionRequest> reader,
            Consumer<Rejection> onUnreadable) {
        var read = new ArrayList<Ticket>();
        var toClaim = new ArrayList<Ticket>();
        boolean anyNew = false;
        for (Envelope message : batch.envelopes()) {
            try {
                byte[] body = requireNonNullElse(message.body(), new byte[0]);
                TransactionRequest request = reader.apply(body);
                if (message.sendOptions().get(Ticket.ID_OPTION) instanceof String id) {
                    read.add(ticket(id, body, request));
                    read.getLast().queued = Objects.equals(message.sendOptions().get(Ticket.QUEUED_OPTION), true);
                    continue;
                }
                String given = request.fuzeId();
                Ticket ticket = ticket(given == null || replayed ? ids.of(message) : given, body, request);
                ticket.parentId = replayed ? given : null;
                read.add(ticket);
                anyNew = true;
                if (given != null || !ticket.children.isEmpty()) {
                    toClaim.add(ticket);
                }
            } catch (InvalidDocumentException e) {
                onUnreadable.accept(
                        new Rejection(message, new Failure.BadData("Fuze.InvalidRequest", Failure.describe(e))));
            }
        }
        // Claiming fails on a full store, which must stop new requests but not those that drain it.
        Map<String, Ticket> earlier = anyNew ? tickets.claim(toClaim) : Map.of();
        return read.stream()
                .flatMap(ticket -> resolve(ticket, earlier.get(ticket.id())).stream())
                .toList();
    }

    /** Two policies may listen to one topic in order to write each request to two databases. */
    private List<Ticket> resolve(Ticket ticket, @Nullable Ticket earlier) {
        if (earlier == null) {
            return runnable(ticket);
        }
        boolean elsewhere = !earlier.policy.equals(ticket.policy) && !earlier.lane.equals(ticket.lane);
        return elsewhere && ticket.request().neo4jCredentials().isEmpty()
                ? admit(ticket.child("policy " + ticket.policy, ticket.lane, ticket.request()))
                : runnable(earlier);
    }

    private List<Ticket> runnable(Ticket ticket) {
        if (ticket.children.isEmpty()) {
            return List.of(ticket);
        }
        List<Ticket> children = childrenOf(ticket);
        Map<String, Ticket> earlier = tickets.claim(children);
        return children.stream()
                .map(child -> earlier.getOrDefault(child.id(), child))
                .toList();
    }

    private Ticket ticket(String id, byte[] body, TransactionRequest request) {
        var ticket = new Ticket(id, terms.policy(), laneOf(terms.databaseOf(request)), body, request);
        if (request.neo4jCredentials().size() > 1) {
            ticket.children = childrenOf(ticket).stream().map(Ticket::id).toList();
            ticket.state = State.FINISHED;
        }
        return ticket;
    }

    private List<Ticket> childrenOf(Ticket parent) {
        TransactionRequest request = parent.request();
        List<Credentials> databases = request.neo4jCredentials();
        return IntStream.range(0, databases.size())
                .mapToObj(i -> parent.child(
                        "database " + i,
                        laneOf(databases.get(i)),
                        request.part(request.statements(), List.of(databases.get(i)))))
                .toList();
    }

    private String laneOf(Credentials database) {
        return lanes.computeIfAbsent(database, Lanes::of);
    }
}
