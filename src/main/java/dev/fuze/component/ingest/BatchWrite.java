package dev.fuze.component.ingest;

import dev.fuze.component.Bisection;
import dev.fuze.component.FailureStreaks;
import dev.fuze.component.Ledger;
import dev.fuze.graph.Graph;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.neo4j.driver.AccessMode;

/** Writes one batch, each message once, and quarantines what cannot be written. Messages are named by their index. */
final class BatchWrite<T> {

    /** Nothing is held for a written message, since its outputs follow from its bytes. */
    private static final byte[] WRITTEN = {};

    private static final byte[] REFUSED = {1};

    /** A message that is in the graph, now or since an earlier delivery. */
    record Committed<T>(Envelope message, List<T> records, boolean isNew) {}

    private final IngestEndpoint endpoint;
    private final RecordWriter<T> writer;
    private final List<Envelope> messages;
    private final List<List<T>> records = new ArrayList<>();
    private final Map<Integer, Failure.BadData> failures = new HashMap<>();
    private final List<Committed<T>> committed = new ArrayList<>();

    BatchWrite(IngestEndpoint endpoint, RecordWriter<T> writer, RecordReader reader, Batch batch) {
        this.endpoint = endpoint;
        this.writer = writer;
        this.messages = batch.envelopes();
        var rejections = new ArrayList<Rejection>();
        for (Envelope message : messages) {
            var planned = new ArrayList<T>(1);
            try {
                if (message.body() != null) {
                    reader.read(message.body(), writer.reads()).forEach(record -> planned.add(writer.plan(record)));
                }
            } catch (Failure.BadData e) {
                planned.clear();
                failures.put(records.size(), e);
                rejections.add(new Rejection(message, e));
            }
            records.add(planned);
        }
        quarantine(rejections);
    }

    /** The listener hears of each commit at once, since a later one may fail. */
    List<Committed<T>> run(Graph graph, Turns turns, Ledger.Page ledger, Consumer<List<Committed<T>>> onCommit)
            throws InterruptedException {
        Consumer<List<Integer>> commit = some -> onCommit.accept(turns.take(() -> commit(graph, ledger, some)));
        int size = writer.mayShareCommit() ? messages.size() : 1;
        for (List<Integer> some : IntStream.range(0, messages.size())
                .boxed()
                .gather(Gatherers.windowFixed(size))
                .toList()) {
            Bisection.run(some, commit, (message, cause) -> {
                if (failures.putIfAbsent(message, cause) == null) {
                    records.set(message, List.of());
                    quarantine(List.of(new Rejection(messages.get(message), cause)));
                }
                // The mark moves past it only now that it is stored.
                Bisection.run(List.of(message), commit, (_, again) -> {
                    throw new Failure.Outage("the mark cannot be written", again);
                });
            });
        }
        return committed;
    }

    void recordIn(FailureStreaks streaks) {
        IntStream.range(0, messages.size())
                .forEach(message -> streaks.record("the stream's write", failures.get(message)));
    }

    private List<Committed<T>> commit(Graph graph, Ledger.Page ledger, List<Integer> some) {
        var fresh = new BitSet();
        var skipped = new HashMap<String, Long>();
        Map<Integer, byte[]> outcomes = graph.transaction(
                AccessMode.WRITE,
                transaction -> ledger.once(transaction, some, unwritten -> {
                    var all = new ArrayList<T>(unwritten.size());
                    for (int message : unwritten) {
                        fresh.set(message);
                        all.addAll(records.get(message));
                    }
                    skipped.putAll(writer.write(transaction, all));
                    return unwritten.stream()
                            .map(message -> failures.containsKey(message) ? REFUSED : WRITTEN)
                            .toList();
                }));
        int before = committed.size();
        long count = 0;
        long bytes = 0;
        for (int index : some) {
            Envelope message = messages.get(index);
            if (!failures.containsKey(index) && outcomes.getOrDefault(index, WRITTEN).length == 0) {
                committed.add(new Committed<>(message, records.get(index), fresh.get(index)));
                if (fresh.get(index)) {
                    count += records.get(index).size();
                    bytes += message.size();
                    if (records.get(index).isEmpty()) {
                        skipped.merge(
                                message.body() == null ? "a tombstone" : "a header or a blank row", 1L, Long::sum);
                    }
                }
            }
        }
        endpoint.live().stats(endpoint.getPolicy()).add(count, bytes, skipped);
        return committed.subList(before, committed.size());
    }

    private void quarantine(List<Rejection> rejections) {
        endpoint.quarantine("ingest", "", rejections);
    }
}
