package dev.fuze.component.write;

import dev.fuze.store.RequestStore;
import dev.fuze.store.RequestStore.State;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The stored tickets, and those that a thread is running now. */
public final class Tickets {

    private final RequestStore store;
    private final Map<String, Ticket> running = new ConcurrentHashMap<>();

    Tickets(RequestStore store) {
        this.store = store;
    }

    public Optional<Ticket> find(String id) {
        // In this order, a request that finishes meanwhile is not missed.
        Optional<Ticket> live = Optional.ofNullable(running.get(id)).filter(ticket -> !ticket.isWithdrawn());
        Optional<Ticket> found =
                Optional.ofNullable(load(List.of(id)).get(id)).or(() -> live.map(Ticket::untouchedCopy));
        found.ifPresent(
                ticket -> ticket.underWay = !ticket.isFinished() && (live.isPresent() || !ticket.outcomes.isEmpty()));
        return found;
    }

    /** Those that have not expired. */
    public List<Ticket> childrenOf(Ticket ticket) {
        return ticket.children.isEmpty()
                ? ticket.parts()
                : ticket.children.stream().flatMap(id -> find(id).stream()).toList();
    }

    /** Whether it has its result, and so has every child. */
    public boolean isSettled(Ticket ticket) {
        return ticket.isFinished()
                && store.states(ticket.children).values().stream().allMatch(State.FINISHED::equals);
    }

    /** Stores those whose ids are new, and gives what the other ids already stand for. */
    public Map<String, Ticket> claim(List<Ticket> tickets) {
        return decode(store.claim(encode(tickets)));
    }

    public void forget(Ticket withdrawn) {
        store.remove(withdrawn.id());
    }

    /** Those that synchronous calls were running when Fuze last stopped. */
    public List<Ticket> cutOff() {
        return store.called().stream().map(Ticket::decode).toList();
    }

    Map<String, Ticket> load(Collection<String> ids) {
        return decode(store.find(ids));
    }

    void saveProgress(Ticket ticket) {
        ticket.bind();
        store.save(encode(List.of(ticket)));
    }

    void finish(List<Ticket> tickets) {
        tickets.forEach(Ticket::bind);
        store.save(tickets.stream().map(ticket -> ticket.encode(State.FINISHED)).toList());
        tickets.forEach(ticket -> ticket.state = State.FINISHED);
    }

    Map<String, State> states(Collection<String> ids) {
        return store.states(ids);
    }

    boolean isRunning(String id) {
        return running.containsKey(id);
    }

    /** Waits until no other thread runs any of these ids. Taking all at once leaves no room for a deadlock. */
    synchronized void take(List<Ticket> tickets) throws InterruptedException {
        while (tickets.stream().anyMatch(ticket -> isRunning(ticket.id()))) {
            wait();
        }
        tickets.forEach(ticket -> running.put(ticket.id(), ticket));
    }

    synchronized void release(List<Ticket> tickets) {
        tickets.forEach(ticket -> running.remove(ticket.id()));
        notifyAll();
    }

    private static List<RequestStore.Stored> encode(List<Ticket> tickets) {
        return tickets.stream().map(ticket -> ticket.encode(ticket.state)).toList();
    }

    private static Map<String, Ticket> decode(Map<String, byte[]> stored) {
        return stored.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> Ticket.decode(each.getValue())));
    }
}
