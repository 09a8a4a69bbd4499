package dev.fuze.plugin;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Transaction;

/**
 * The latest records of one kind, in memory and in a few nodes. A transaction adds a node of its own, so that none
 * waits for another, and {@link #compact} merges those later.
 */
final class Journal<T> {
    /** Where and how the records are stored, and how many are kept at least. */
    record Format<T>(Label label, int capacity, Function<Decoder, T> reader, BiConsumer<T, Encoder> writer) {}

    private record Segment<T>(long nodeId, long generation, List<T> records) {}

    private static final int VERSION = 1;
    private static final int FULL_SEGMENTS = 20;
    private static final int SMALL_SEGMENTS = 4;

    private final List<Segment<T>> segments = new ArrayList<>();
    private final AtomicLong generation = new AtomicLong();
    private final Housekeeping housekeeping;
    private final Format<T> format;
    private final Consumer<T> onAdd;
    private final Consumer<T> onRemove;
    private long size;

    Journal(
            GraphDatabaseService database,
            Housekeeping housekeeping,
            Format<T> format,
            Consumer<T> onAdd,
            Consumer<T> onRemove) {
        this.housekeeping = housekeeping;
        this.format = format;
        this.onAdd = onAdd;
        this.onRemove = onRemove;
        List<Segment<T>> stored = new ArrayList<>();
        try (Transaction transaction = database.beginTx()) {
            transaction.findNodes(format.label()).forEachRemaining(node -> {
                List<T> records = new Decoder(OwnNodes.content(node), VERSION, "a journal").list(format.reader());
                records.forEach(onAdd);
                stored.add(new Segment<>(Kernel.id(node), OwnNodes.sequence(node), records));
                generation.accumulateAndGet(OwnNodes.sequence(node), Math::max);
            });
        }
        stored.sort(Comparator.comparingLong(Segment::generation));
        keep(stored);
    }

    Draft draft() {
        return new Draft();
    }

    /** Oldest first. */
    synchronized List<T> all() {
        return recordsOf(segments);
    }

    synchronized void removeIf(Predicate<T> unwanted) {
        rewrite(0, unwanted);
    }

    synchronized void compact() {
        int from = segments.size();
        while (from > 0 && segments.get(from - 1).records().size() < segmentSize()) {
            from--;
        }
        if (segments.size() - from > SMALL_SEGMENTS) {
            rewrite(from, unwanted -> false);
        }
    }

    private void rewrite(int from, Predicate<T> unwanted) {
        List<Segment<T>> old = segments.subList(from, segments.size());
        List<T> records = recordsOf(old);
        List<T> kept = records.stream().filter(unwanted.negate()).toList();
        List<Segment<T>> written = new ArrayList<>();
        housekeeping.commit(
                old.stream().map(Segment::nodeId).toList(), transaction -> written.addAll(write(transaction, kept)));
        records.stream().filter(unwanted).forEach(onRemove);
        size -= records.size();
        old.clear();
        keep(written);
    }

    private synchronized void keep(List<Segment<T>> written) {
        segments.addAll(written);
        written.forEach(segment -> size += segment.records().size());
        while (!segments.isEmpty() && size - segments.get(0).records().size() >= format.capacity()) {
            Segment<T> oldest = segments.remove(0);
            size -= oldest.records().size();
            oldest.records().forEach(onRemove);
            housekeeping.discard(oldest.nodeId());
        }
    }

    private List<Segment<T>> write(Transaction transaction, List<T> records) {
        List<Segment<T>> written = new ArrayList<>();
        for (int from = 0; from < records.size(); from += segmentSize()) {
            List<T> part = List.copyOf(records.subList(from, Math.min(records.size(), from + segmentSize())));
            long number = generation.incrementAndGet();
            Encoder content = new Encoder(VERSION)
                    .list(part, (out, item) -> format.writer().accept(item, out));
            long nodeId = OwnNodes.create(transaction, format.label(), number, content.toBytes());
            written.add(new Segment<>(nodeId, number, part));
        }
        return written;
    }

    private int segmentSize() {
        return format.capacity() / FULL_SEGMENTS;
    }

    private List<T> recordsOf(List<Segment<T>> some) {
        return some.stream().flatMap(segment -> segment.records().stream()).toList();
    }

    /** One transaction's records. They count at once, and are taken back if it fails. */
    final class Draft {
        private final Deque<T> records = new ArrayDeque<>();
        private List<Segment<T>> written = List.of();

        void add(T item) {
            records.add(item);
            onAdd.accept(item);
            if (records.size() > format.capacity()) {
                onRemove.accept(records.remove());
            }
        }

        void store(Transaction transaction) {
            written = write(transaction, List.copyOf(records));
        }

        void end(boolean committed) {
            if (!committed) {
                records.forEach(onRemove);
            } else if (!written.isEmpty()) {
                keep(written);
            }
        }
    }
}
