package dev.fuze.component;

import static java.util.Objects.requireNonNull;

import dev.fuze.graph.GraphJson;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Activity;
import dev.fuze.pipeline.BatchConsumer;
import dev.fuze.pipeline.Source;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Reads one database's outbox, or one of its feeds. It stands by while there is no plugin, or while another source has that database. */
final class OutboxSource implements Source {

    /** The send option under which a message carries the name of its broker connection. */
    static final String CONNECTION = "connection";

    private static final Duration STAND_BY = Duration.ofSeconds(3);
    private static final long WAIT_MILLIS = 1000;

    // A replaced or restored database numbers other entries alike, so both calls check that it is still the same run.
    private static final String READ = """
            CALL fuze.info() YIELD instance, origin
            CALL fuze.outbox.read(0, $count, $bytes, $wait, $feed) YIELD sequence, id, connection, configuration, body, error, trigger, owner
            RETURN *""";
    private static final String ACKNOWLEDGE = """
            CALL fuze.info() YIELD instance WHERE instance = $instance
            CALL fuze.outbox.acknowledge($upTo, $feed) RETURN 1""";

    private final GraphEndpoint endpoint;
    private final String feed;
    private final Set<String> relayed;
    private final Semaphore woken = new Semaphore(0);
    private @Nullable String instance;
    private long upTo;

    private OutboxSource(GraphEndpoint endpoint, String feed, Set<String> relayed) {
        this.feed = feed;
        this.endpoint = endpoint;
        this.relayed = relayed;
    }

    /** Runs {@code prepare} each time before it connects. */
    static BatchConsumer consumer(GraphEndpoint endpoint, Processor route, String feed, Runnable prepare) {
        Callable<Source> opener = () -> {
            prepare.run();
            return new OutboxSource(endpoint, feed, endpoint.fuze.relayedDatabases());
        };
        return new BatchConsumer(endpoint, route, opener, new OutboxProbe(endpoint, feed), 1);
    }

    @Override
    public Batch poll() throws InterruptedException {
        if (instance == null) {
            instance = Plugin.instance(endpoint.graph())
                    .filter(run -> relayed.add(run + feed))
                    .orElse(null);
        }
        if (instance == null) {
            var _ = woken.tryAcquire(STAND_BY.toMillis(), TimeUnit.MILLISECONDS);
            return Batch.EMPTY;
        }
        List<Record> rows = endpoint.graph()
                .query(
                        READ,
                        Map.of(
                                "count",
                                Limits.BATCH_COUNT,
                                "bytes",
                                Limits.BATCH_BYTES,
                                "wait",
                                WAIT_MILLIS,
                                "feed",
                                feed));
        if (rows.isEmpty()) {
            return Batch.EMPTY;
        }
        if (!rows.getFirst().get("instance").asString().equals(instance)) {
            close();
            return Batch.EMPTY;
        }
        upTo = rows.getLast().get("sequence").asLong();
        var byFailure = rows.stream()
                .collect(Collectors.partitioningBy(row -> row.get("error").isNull()));
        byFailure.getOrDefault(false, List.of()).forEach(this::quarantine);
        var batch = new Batch(byFailure.getOrDefault(true, List.of()).stream()
                .map(this::toEnvelope)
                .toList());
        if (batch.isEmpty()) {
            acknowledge(batch);
        }
        return batch;
    }

    @Override
    public void acknowledge(Batch batch) {
        endpoint.graph().query(ACKNOWLEDGE, Map.of("instance", requireNonNull(instance), "upTo", upTo, "feed", feed));
    }

    @Override
    public void wake() {
        woken.release();
    }

    @Override
    public void close() {
        if (instance != null) {
            relayed.remove(instance + feed);
            instance = null;
        }
    }

    private Envelope toEnvelope(Record row) {
        var options = new HashMap<String, Object>();
        if (feed.equals(Plugin.MAIN_OUTBOX) && !row.get("configuration").isNull()) {
            options.putAll(GraphJson.plain(row.get("configuration").asMap()));
            options.put(CONNECTION, row.get("connection").asString());
        }
        byte[] body = row.get("body").asByteArray();
        return new Envelope(
                row.get("id").asString(), body, null, row.get("origin").asString(), null, Envelope.NO_RULE, options);
    }

    /** A trigger failed on this change after the commit, and the plugin kept its txData. */
    private void quarantine(Record row) {
        String policy = row.get("owner").asString(endpoint.getPolicy());
        var cause = new Failure.BadData("Fuze.TriggerFailed", row.get("error").asString());
        String step = "trigger " + row.get("trigger").asString();
        endpoint.services().quarantine().keep(policy, step, "", List.of(new Rejection(toEnvelope(row), cause)));
        endpoint.services().monitor().of(policy).add(Activity.Count.QUARANTINED, 1);
    }
}
