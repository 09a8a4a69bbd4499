package dev.fuze.component.write;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.component.BacklogEndpoint;
import dev.fuze.message.Batch;
import dev.fuze.message.Binary;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.store.RequestStore;
import dev.fuze.store.RequestStore.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A request with its id and what has become of it. One thread at a time works on it; see {@link Tickets}. */
public final class Ticket {

    /** The send options of a request in a backlog. They outlast a replay, which a message's id does not. */
    static final String ID_OPTION = "fuzeId";

    static final String QUEUED_OPTION = "queued";

    private static final int FORMAT = 1;

    private enum Hold {
        OPEN,
        BOUND,
        WITHDRAWN
    }

    final String policy;
    final String lane;
    final List<Outcome> outcomes = new ArrayList<>(1);

    /** The ids of the requests that a {@link Status#SPLIT} or {@link Status#BATCH} stands for. */
    List<String> children = List.of();

    long createdAt = System.currentTimeMillis();
    State state = State.WAITING;
    int attempts;

    @Nullable
    String parentId;

    @Nullable
    String batchId;

    @Nullable
    String bookmark;

    /** The mark node that takes its receipt. */
    String mark;

    /** Its next statement commits by itself, and has been sent. */
    boolean unaccounted;

    // The rest is not stored.
    boolean queued;
    boolean underWay;

    /** The request whose end releases this one's receipt: itself, or the one whose actions it runs. */
    String owner;

    private final String id;
    private final byte[] body;
    private final AtomicReference<Hold> hold = new AtomicReference<>(Hold.OPEN);
    private @Nullable TransactionRequest request;

    Ticket(String id, String policy, String lane, byte[] body, @Nullable TransactionRequest request) {
        this.id = id;
        this.policy = policy;
        this.lane = lane;
        this.body = body;
        this.request = request;
        this.mark = Receipts.markOf(policy);
        this.owner = id;
    }

    static Ticket decode(byte[] stored) {
        var in = new Binary.Reader(stored, FORMAT);
        var ticket = new Ticket(in.text(), in.text(), in.text(), in.bytes(), null);
        ticket.state = State.valueOf(in.text());
        ticket.createdAt = in.number();
        ticket.attempts = (int) in.number();
        ticket.unaccounted = in.number() == 1;
        ticket.mark = in.text();
        ticket.parentId = orNull(in.text());
        ticket.batchId = orNull(in.text());
        ticket.bookmark = orNull(in.text());
        ticket.children = in.list(in::text);
        ticket.outcomes.addAll(Outcome.read(in));
        return ticket;
    }

    RequestStore.Stored encode(State as) {
        var out = new Binary.Writer(FORMAT).text(id).text(policy).text(lane).bytes(body);
        out.text(as.name())
                .number(createdAt)
                .number(attempts)
                .number(unaccounted ? 1 : 0)
                .text(mark);
        out.text(requireNonNullElse(parentId, ""))
                .text(requireNonNullElse(batchId, ""))
                .text(requireNonNullElse(bookmark, ""))
                .list(children, out::text);
        Outcome.write(out, outcomes);
        return new RequestStore.Stored(id, as, out.toBytes());
    }

    public String id() {
        return id;
    }

    public String policy() {
        return policy;
    }

    public TransactionRequest request() {
        if (request == null) {
            request = TransactionRequest.stored(body);
        }
        return request;
    }

    public boolean isFinished() {
        return state == State.FINISHED;
    }

    public Status status() {
        if (!children.isEmpty()) {
            return request().statements().isEmpty() ? Status.BATCH : Status.SPLIT;
        } else if (underWay) {
            return Status.IN_PROGRESS;
        } else if (outcomes.isEmpty()) {
            return Status.NOT_RUN;
        }
        return !hasFailure()
                ? Status.SUCCEEDED
                : outcomes.stream().anyMatch(Outcome::succeeded) ? Status.FAILED_WITH_RETRY : Status.FAILED;
    }

    /** Makes it a synchronous call's, with its receipt in that mark. */
    public void call(String callMark) {
        state = State.CALLED;
        mark = callMark;
    }

    /** Succeeds unless the request may have taken effect. Afterwards it never will. */
    public boolean withdraw() {
        return hold.compareAndExchange(Hold.OPEN, Hold.WITHDRAWN) != Hold.BOUND;
    }

    boolean isWithdrawn() {
        return hold.get() == Hold.WITHDRAWN;
    }

    /** Comes before anything that cannot be undone. */
    void bind() {
        if (hold.compareAndExchange(Hold.OPEN, Hold.BOUND) == Hold.WITHDRAWN) {
            throw new Failure.Outage("the database took too long to answer");
        }
    }

    /** As it was before it ran, for a thread other than the one that runs it. */
    public Ticket untouchedCopy() {
        var copy = new Ticket(id, policy, lane, body, request);
        copy.createdAt = createdAt;
        copy.state = state == State.FINISHED ? State.WAITING : state;
        copy.mark = mark;
        return copy;
    }

    /** For the backlog: a batch for each database. */
    static List<Batch> byLane(List<Ticket> tickets) {
        var lanes = new LinkedHashMap<String, List<Envelope>>();
        tickets.forEach(ticket ->
                lanes.computeIfAbsent(ticket.lane, _ -> new ArrayList<>()).add(ticket.toEnvelope(ticket.queued)));
        return lanes.entrySet().stream()
                .map(lane -> new Batch(lane.getValue(), lane.getKey()))
                .toList();
    }

    public Envelope toEnvelope(boolean asQueued) {
        Map<String, Object> options = Map.of(ID_OPTION, id, BacklogEndpoint.WEIGHT, size(), QUEUED_OPTION, asQueued);
        return new Envelope(id, body, null, lane, null, Envelope.NO_RULE, options);
    }

    int size() {
        return request().statements().size();
    }

    boolean isComplete() {
        return outcomes.size() >= size();
    }

    boolean hasFailure() {
        return !outcomes.stream().allMatch(Outcome::succeeded);
    }

    long resultBytes() {
        return outcomes.stream().mapToLong(Outcome::bytes).sum();
    }

    Ticket child(String name, String childLane, TransactionRequest childRequest) {
        var child = new Ticket(RequestIds.below(id, name), policy, childLane, Json.bytes(childRequest), childRequest);
        child.parentId = id;
        child.mark = mark;
        return child;
    }

    /** The children of a request that was split around its failed statements; otherwise none. */
    List<Ticket> parts() {
        if (!isComplete() || !hasFailure()) {
            return List.of();
        }
        var parts = new ArrayList<Ticket>();
        int first = 0;
        for (int next = 1; next <= outcomes.size(); next++) {
            if (next == outcomes.size() || !goTogether(outcomes.get(first), outcomes.get(next))) {
                parts.add(part(first, next));
                first = next;
            }
        }
        return parts.size() == 1 ? List.of() : List.copyOf(parts);
    }

    private static boolean goTogether(Outcome one, Outcome other) {
        return one.succeeded() ? other.succeeded() : one.part() == other.part();
    }

    private Ticket part(int from, int to) {
        TransactionRequest whole = request();
        Ticket part = child(
                "statement " + from, lane, whole.part(whole.statements().subList(from, to), whole.neo4jCredentials()));
        outcomes.subList(from, to).forEach(outcome -> part.outcomes.add(outcome.from(from)));
        part.createdAt = createdAt;
        part.attempts = attempts;
        part.batchId = batchId;
        part.bookmark = part.hasFailure() ? null : bookmark;
        return part;
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
