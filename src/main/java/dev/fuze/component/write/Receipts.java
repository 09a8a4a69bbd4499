package dev.fuze.component.write;

import static java.util.Objects.requireNonNull;

import dev.fuze.component.MarkNodes;
import dev.fuze.message.Binary;
import dev.fuze.store.RequestStore.State;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;

/**
 * The Writer's marks, locked by one transaction. A request's receipt commits with its write and stays until the store
 * has the outcome, so at any instant one of the two knows that it ran. A mark with no receipts is deleted.
 */
final class Receipts {

    private static final int FORMAT = 1;

    private record Receipt(String id, String owner, long keepUntil, List<Outcome> outcomes) {}

    private final Transaction transaction;
    private final Map<String, Map<String, Receipt>> marks = new HashMap<>();

    Receipts(Transaction transaction, Set<String> ids) {
        this.transaction = transaction;
        Map<String, byte[]> states = MarkNodes.lock(transaction, ids);
        ids.forEach(id -> marks.put(id, decode(states.get(id))));
    }

    /** The mark of requests that come from a broker or the backlog. */
    static String markOf(String policy) {
        return "requests of " + policy;
    }

    /** Gives the ticket what an earlier commit did, and says whether that was news. */
    boolean catchUp(Ticket ticket) {
        Receipt receipt = receiptsOf(ticket).get(ticket.id());
        int known = ticket.outcomes.size();
        if (receipt == null
                || receipt.outcomes().size() <= known
                || receipt.outcomes().size() > ticket.size()) {
            return false;
        }
        ticket.outcomes.addAll(
                receipt.outcomes().subList(known, receipt.outcomes().size()));
        return true;
    }

    /** {@code keepUntil} matters only while the store has never heard of the request. */
    void add(Ticket ticket, List<Outcome> committing, long keepUntil) {
        List<Outcome> all = ticket.outcomes.isEmpty()
                ? committing
                : Stream.concat(ticket.outcomes.stream(), committing.stream()).toList();
        receiptsOf(ticket).put(ticket.id(), new Receipt(ticket.id(), ticket.owner, keepUntil, all));
    }

    /** Drops the receipts that nobody will ask for again. */
    void release(Tickets tickets) {
        long now = System.currentTimeMillis();
        for (Map<String, Receipt> receipts : marks.values()) {
            List<String> owners = receipts.values().stream().map(Receipt::owner).toList();
            // In this order, a request that is stored and let go meanwhile is not taken for a stranger.
            Set<String> running = owners.stream().filter(tickets::isRunning).collect(Collectors.toSet());
            Map<String, State> states = tickets.states(owners);
            receipts.values()
                    .removeIf(receipt -> states.containsKey(receipt.owner())
                            ? states.get(receipt.owner()) == State.FINISHED
                            : !running.contains(receipt.owner()) && receipt.keepUntil() < now);
        }
    }

    /** Says whether any receipts are left. */
    boolean write() {
        var states = new HashMap<String, byte[]>();
        var empty = new ArrayList<String>();
        marks.forEach((id, receipts) -> {
            if (receipts.isEmpty()) {
                empty.add(id);
            } else {
                states.put(id, encode(receipts.values()));
            }
        });
        if (!empty.isEmpty()) {
            MarkNodes.delete(transaction, empty);
        }
        if (!states.isEmpty()) {
            MarkNodes.write(transaction, states);
        }
        return !states.isEmpty();
    }

    private Map<String, Receipt> receiptsOf(Ticket ticket) {
        return requireNonNull(marks.get(ticket.mark));
    }

    private static byte[] encode(Collection<Receipt> receipts) {
        var out = new Binary.Writer(FORMAT);
        return out.list(receipts, receipt -> {
                    out.text(receipt.id())
                            .text(receipt.owner().equals(receipt.id()) ? "" : receipt.owner())
                            .number(receipt.keepUntil());
                    Outcome.write(out, receipt.outcomes());
                })
                .toBytes();
    }

    private static Map<String, Receipt> decode(byte @Nullable [] state) {
        var receipts = new HashMap<String, Receipt>();
        if (state != null) {
            var in = new Binary.Reader(state, FORMAT);
            for (long left = in.number(); left > 0; left--) {
                String id = in.text();
                String owner = in.text();
                receipts.put(id, new Receipt(id, owner.isEmpty() ? id : owner, in.number(), Outcome.read(in)));
            }
        }
        return receipts;
    }
}
