package dev.fuze.plugin;

import dev.fuze.change.replica.Shipment;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How far this database has applied one trigger's messages from one origin, and those that it holds for later. */
final class Chain {
    /**
     * A message that waits: for the rest of its transaction, for its predecessor, or for a cause of failure to go.
     *
     * @param shipment without its payload, once that is in a node
     * @param seen the id of a message from the fork, until that is stored
     */
    record Held(Shipment shipment, long nodeId, Journals.@Nullable Seen seen) {
        boolean isStored() {
            return nodeId != NONE;
        }
    }

    /** What an operator sees. */
    record State(
            String link, long position, long held, @Nullable String problem) {}

    static final long NONE = -1;

    final String name;
    final NavigableMap<Long, Held> held = new TreeMap<>();
    /** The sequence of the last message applied. Without one, the chain starts wherever the broker's messages do. */
    long position = NONE;

    long nodeId = NONE;
    String link = "";
    private volatile State state = new State("", NONE, 0, null);

    Chain(String name) {
        this.name = name;
    }

    /** Takes a message, unless it is a repeat. */
    void offer(Shipment shipment) {
        if (shipment.sequence() > position) {
            held.putIfAbsent(shipment.sequence(), new Held(shipment, NONE, null));
        }
    }

    /** Gives one of the fork's messages the next place. */
    void append(Shipment shipment, Journals.Seen id) {
        long last = held.isEmpty() ? Math.max(position, 0) : held.lastKey();
        held.put(last + 1, new Held(shipment.at(last + 1, last), NONE, id));
    }

    /** The whole transactions that come next, each as its chunks. */
    List<List<Held>> ready(int limit) {
        List<List<Held>> ready = new ArrayList<>();
        long reached = position;
        for (var next = held.firstEntry(); next != null && ready.size() < limit; next = held.higherEntry(reached)) {
            Shipment first = next.getValue().shipment();
            List<Held> chunks = List.copyOf(held.subMap(first.sequence(), true, first.lastSequence(), true)
                    .values());
            if (!follows(first, reached) || chunks.size() < first.chunks()) {
                break;
            }
            ready.add(chunks);
            reached = first.lastSequence();
        }
        return ready;
    }

    /** Where the chain stands once it has given up on what it waits for: missing messages, or a transaction. */
    long positionAfterSkip() {
        Shipment first = held.firstEntry().getValue().shipment();
        return first.chunk() == 0 && !follows(first, position) ? first.predecessor() : first.lastSequence();
    }

    /** Null unless a message is missing that should have come before those that have. */
    @Nullable
    String gap() {
        if (held.isEmpty() || !ready(1).isEmpty()) {
            return null;
        }
        Shipment first = held.firstEntry().getValue().shipment();
        if (follows(first, position) && held.lastKey() - held.firstKey() + 1 == held.size()) {
            return null;
        }
        String missing = first.chunk() == 0 && !follows(first, position)
                ? "messages after %d and up to %d are".formatted(position, first.predecessor())
                : "part of transaction %d is".formatted(first.transactionId());
        return "%s missing from %s: they are late or lost, or this database was restored from a backup"
                .formatted(missing, name);
    }

    /** For other threads, which must not wait for a long transaction. */
    State state() {
        return state;
    }

    void publish(@Nullable String failure) {
        state = new State(link, position, held.size(), failure == null ? gap() : failure);
    }

    /** A source that was restored from a backup names a predecessor from before the position. */
    private static boolean follows(Shipment first, long reached) {
        return first.chunk() == 0 && (reached == NONE || first.predecessor() <= reached);
    }
}
