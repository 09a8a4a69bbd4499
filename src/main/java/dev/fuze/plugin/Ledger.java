package dev.fuze.plugin;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Hands out sequence numbers, and knows which node holds each entry of the outbox, in 28 bytes an entry. Transactions
 * finish out of order, so an entry is readable only once no lower sequence is in flight.
 */
final class Ledger {

    /**
     * An entry's place.
     *
     * @param predecessor the sequence of the entry before this one, or 0; with a chain, of the one before it there
     * @param chain set for the entries of a replication trigger
     */
    record Slot(
            long sequence,
            long predecessor,
            long nodeId,
            @Nullable String chain) {}

    private static final Slot IN_FLIGHT = new Slot(0, 0, -1, null);
    private static final int MIN_CAPACITY = 1024;

    /** By sequence, from the lowest one in flight on. */
    private final TreeMap<Long, Slot> unreadable = new TreeMap<>();

    private final Map<String, Long> lastInChain;
    private final Map<String, Long> acknowledgedInChain;

    private long[] sequences = new long[MIN_CAPACITY];
    private long[] nodeIds = new long[MIN_CAPACITY];
    private long[] predecessors = new long[MIN_CAPACITY];
    private @Nullable String[] chains = new String[MIN_CAPACITY];
    private int head;
    private int tail;
    private long acknowledged;
    private long last;

    /**
     * Numbers go on from the clock's microseconds if those are ahead. So none needs reserving, and a database that is
     * restored from a backup does not repeat those that it has forgotten.
     */
    Ledger(long acknowledged, Map<String, Long> acknowledgedInChain, List<Slot> storedInOrder) {
        this.acknowledged = acknowledged;
        this.acknowledgedInChain = new HashMap<>(acknowledgedInChain);
        this.lastInChain = new HashMap<>(acknowledgedInChain);
        storedInOrder.forEach(this::push);
        last = Math.max(sequenceBefore(tail), System.currentTimeMillis() * 1000);
    }

    /** Takes the next numbers and returns the first. They are in flight until they are released or abandoned. */
    synchronized long open(int count) {
        for (int i = 0; i < count; i++) {
            unreadable.put(++last, IN_FLIGHT);
        }
        return last - count + 1;
    }

    void release(long sequence, long nodeId) {
        release(List.of(new Slot(sequence, 0, nodeId, null)));
    }

    synchronized void release(List<Slot> slots) {
        slots.forEach(slot -> unreadable.put(slot.sequence(), slot));
        advance();
    }

    synchronized void abandon(long sequence) {
        unreadable.remove(sequence);
        advance();
    }

    /** The newest entry below a sequence in flight that is certain to exist. */
    synchronized long predecessor(long sequence) {
        for (Map.Entry<Long, Slot> lower :
                unreadable.headMap(sequence, false).descendingMap().entrySet()) {
            if (!lower.getValue().equals(IN_FLIGHT)) {
                return lower.getKey();
            }
        }
        return sequenceBefore(tail);
    }

    /** The first readable entries above a sequence. */
    synchronized List<Slot> after(long sequence, int limit) {
        List<Slot> slots = new ArrayList<>();
        for (int i = indexAbove(sequence); i < tail && slots.size() < limit; i++) {
            slots.add(new Slot(sequences[i], predecessors[i], nodeIds[i], chains[i]));
        }
        return slots;
    }

    /** Waits until an entry above a sequence is readable, but no longer than given; it may also return early. */
    @SuppressWarnings("WaitNotInLoop")
    synchronized void await(long sequence, long millis) throws InterruptedException {
        if (indexAbove(sequence) == tail) {
            wait(millis);
        }
    }

    /** Forgets the readable entries up to a sequence, and returns their nodes. */
    synchronized long[] removeUpTo(long sequence) {
        int end = indexAbove(sequence);
        long[] removed = Arrays.copyOfRange(nodeIds, head, end);
        for (int i = head; i < end; i++) {
            if (chains[i] != null) {
                acknowledgedInChain.put(chains[i], sequences[i]);
            }
        }
        acknowledged = sequenceBefore(end);
        head = end;
        return removed;
    }

    synchronized long acknowledged() {
        return acknowledged;
    }

    synchronized Map<String, Long> acknowledgedInChain() {
        return Map.copyOf(acknowledgedInChain);
    }

    synchronized long size() {
        return tail
                - head
                + unreadable.values().stream()
                        .filter(slot -> !slot.equals(IN_FLIGHT))
                        .count();
    }

    private void advance() {
        while (!unreadable.isEmpty() && !unreadable.firstEntry().getValue().equals(IN_FLIGHT)) {
            push(unreadable.pollFirstEntry().getValue());
        }
        notifyAll();
    }

    private void push(Slot slot) {
        if (tail == sequences.length) {
            int end = head + Math.max(MIN_CAPACITY, 2 * (tail - head));
            sequences = Arrays.copyOfRange(sequences, head, end);
            nodeIds = Arrays.copyOfRange(nodeIds, head, end);
            predecessors = Arrays.copyOfRange(predecessors, head, end);
            chains = Arrays.copyOfRange(chains, head, end);
            tail -= head;
            head = 0;
        }
        String chain = slot.chain();
        predecessors[tail] =
                chain == null ? sequenceBefore(tail) : requireNonNullElse(lastInChain.put(chain, slot.sequence()), 0L);
        chains[tail] = chain == null ? null : chain.intern();
        sequences[tail] = slot.sequence();
        nodeIds[tail++] = slot.nodeId();
    }

    private int indexAbove(long sequence) {
        int index = Arrays.binarySearch(sequences, head, tail, sequence);
        return index >= 0 ? index + 1 : -index - 1;
    }

    private long sequenceBefore(int index) {
        return index == head ? acknowledged : sequences[index - 1];
    }
}
