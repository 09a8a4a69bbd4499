package dev.fuze.plugin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Hands out sequence numbers, and knows which node holds each entry of the outbox, in 16 bytes an entry. Transactions
 * finish out of order, so an entry is readable only once no lower sequence is in flight.
 */
final class Ledger {

    /** {@code predecessor} is the sequence of the entry before this one, or 0. */
    record Slot(long sequence, long predecessor, long nodeId) {}

    private static final long IN_FLIGHT = -1;
    private static final int MIN_CAPACITY = 1024;

    /** Node ids by sequence, from the lowest one in flight on. */
    private final TreeMap<Long, Long> unreadable = new TreeMap<>();

    private long[] sequences = new long[MIN_CAPACITY];
    private long[] nodeIds = new long[MIN_CAPACITY];
    private int head;
    private int tail;
    private long acknowledged;
    private long last;

    /**
     * Numbers go on from the clock's microseconds if those are ahead. So none needs reserving, and a database that is
     * restored from a backup does not repeat those that it has forgotten.
     */
    Ledger(long acknowledged, List<Slot> storedInOrder) {
        this.acknowledged = acknowledged;
        storedInOrder.forEach(slot -> push(slot.sequence(), slot.nodeId()));
        last = Math.max(sequenceBefore(tail), System.currentTimeMillis() * 1000);
    }

    /** Takes the next number, which is in flight until it is released or abandoned. */
    synchronized long open() {
        unreadable.put(++last, IN_FLIGHT);
        return last;
    }

    synchronized void release(long sequence, long nodeId) {
        unreadable.put(sequence, nodeId);
        advance();
    }

    synchronized void abandon(long sequence) {
        unreadable.remove(sequence);
        advance();
    }

    /** The newest entry below a sequence in flight that is certain to exist. */
    synchronized long predecessor(long sequence) {
        for (Map.Entry<Long, Long> lower :
                unreadable.headMap(sequence, false).descendingMap().entrySet()) {
            if (lower.getValue() != IN_FLIGHT) {
                return lower.getKey();
            }
        }
        return sequenceBefore(tail);
    }

    /** The first readable entries above a sequence. */
    synchronized List<Slot> after(long sequence, int limit) {
        List<Slot> slots = new ArrayList<>();
        for (int i = indexAbove(sequence); i < tail && slots.size() < limit; i++) {
            slots.add(new Slot(sequences[i], sequenceBefore(i), nodeIds[i]));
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
        acknowledged = sequenceBefore(end);
        head = end;
        return removed;
    }

    synchronized long acknowledged() {
        return acknowledged;
    }

    synchronized long size() {
        return tail
                - head
                + unreadable.values().stream().filter(id -> id != IN_FLIGHT).count();
    }

    private void advance() {
        while (!unreadable.isEmpty() && unreadable.firstEntry().getValue() != IN_FLIGHT) {
            Map.Entry<Long, Long> first = unreadable.pollFirstEntry();
            push(first.getKey(), first.getValue());
        }
        notifyAll();
    }

    private void push(long sequence, long nodeId) {
        if (tail == sequences.length) {
            int end = head + Math.max(MIN_CAPACITY, 2 * (tail - head));
            sequences = Arrays.copyOfRange(sequences, head, end);
            nodeIds = Arrays.copyOfRange(nodeIds, head, end);
            tail -= head;
            head = 0;
        }
        sequences[tail] = sequence;
        nodeIds[tail++] = nodeId;
    }

    private int indexAbove(long sequence) {
        int index = Arrays.binarySearch(sequences, head, tail, sequence);
        return index >= 0 ? index + 1 : -index - 1;
    }

    private long sequenceBefore(int index) {
        return index == head ? acknowledged : sequences[index - 1];
    }
}
