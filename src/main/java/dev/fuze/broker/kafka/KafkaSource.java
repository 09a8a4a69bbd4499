package dev.fuze.broker.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Position;
import dev.fuze.pipeline.Source;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** One member of a consumer group. */
final class KafkaSource implements Source {

    private static final Duration POLL = Duration.ofSeconds(2);
    private static final Duration LEAVE = Duration.ofMillis(300);

    private final FuzeKafkaEndpoint endpoint;
    private final Topic topic;
    private final String group;
    private final Consumer<byte[], byte[]> consumer;
    private final GroupProgress progress;
    private final AtomicBoolean metadataChanged = new AtomicBoolean();
    private final Queue<ConsumerRecord<byte[], byte[]>> waiting = new ArrayDeque<>();
    private final Map<Integer, Partition> partitions = new HashMap<>();
    private ConsumerRecords<byte[], byte[]> fetched = ConsumerRecords.empty();

    /** What the records of one fetch from one partition share. */
    private record Partition(TopicPartition id, String name, String stream, long end) {}

    /** The client tells its deserializers of new metadata, which it needs before it can read a recreated topic. */
    private final class MetadataWatch extends ByteArrayDeserializer implements ClusterResourceListener {
        @Override
        public void onUpdate(ClusterResource cluster) {
            metadataChanged.set(true);
        }
    }

    KafkaSource(FuzeKafkaEndpoint endpoint, Topic topic, Map<TopicPartition, Long> start) {
        this.endpoint = endpoint;
        this.topic = topic;
        this.group = endpoint.getGroupId();
        this.consumer = new KafkaConsumer<>(
                endpoint.cluster().properties().consumer(group, endpoint.getBatchSize()),
                new MetadataWatch(),
                new ByteArrayDeserializer());
        this.progress = new GroupProgress(consumer, topic, start);
        consumer.subscribe(List.of(topic.name()), progress);
    }

    @Override
    public Batch poll() throws InterruptedException {
        try {
            if (waiting.isEmpty()) {
                fetch();
            }
            return take();
        } catch (WakeupException _) {
            return Batch.EMPTY;
        } catch (RuntimeException e) {
            throw endpoint.outage(e);
        }
    }

    @Override
    public void acknowledge(Batch batch) {
        try {
            commit();
        } catch (RuntimeException e) {
            throw endpoint.outage(e);
        }
    }

    @Override
    public void wake() {
        consumer.wakeup();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(LEAVE));
    }

    private void fetch() throws InterruptedException {
        stopAtEndingOffset();
        fetched = consumer.poll(POLL);
        // The client would go on at its old offset, and so skip the first messages of the new topic.
        if (metadataChanged.getAndSet(false)
                && !endpoint.cluster().ensure(topic.name()).epoch().equals(topic.epoch())) {
            throw new Failure.Outage("the topic was recreated, and is read again from its beginning");
        }
        fetched.partitions().forEach(id -> partitions.put(id.partition(), describe(id)));
        for (var record : fetched) {
            if (record.offset() <= endpoint.getEndingOffset()) {
                waiting.add(record);
            }
        }
        if (waiting.isEmpty()) {
            commit();
        }
    }

    private void stopAtEndingOffset() {
        if (endpoint.getEndingOffset() == Long.MAX_VALUE
                || consumer.assignment().isEmpty()) {
            return;
        }
        consumer.pause(consumer.assignment().stream()
                .filter(id -> consumer.position(id) > endpoint.getEndingOffset())
                .toList());
        if (consumer.paused().equals(consumer.assignment())) {
            endpoint.activity().end("from " + endpoint.describe());
        }
    }

    private void commit() {
        if (waiting.isEmpty()) {
            var next = new HashMap<>(fetched.nextOffsets());
            next.values().removeIf(place -> place.offset() - 1 > endpoint.getEndingOffset());
            progress.skipTo(next);
        }
        progress.commit();
    }

    private Partition describe(TopicPartition id) {
        var lag = consumer.currentLag(id);
        String place = id.topic() + "/" + id.partition();
        long end = lag.isPresent() ? consumer.position(id) + lag.getAsLong() : Long.MAX_VALUE;
        return new Partition(id, group + "/" + place, "kafka/" + place, end);
    }

    private Batch take() {
        var envelopes = new ArrayList<Envelope>();
        long bytes = 0;
        while (!waiting.isEmpty() && endpoint.hasRoom(envelopes.size(), bytes)) {
            envelopes.add(envelopeOf(waiting.remove()));
            bytes += envelopes.getLast().size();
        }
        return new Batch(envelopes);
    }

    private Envelope envelopeOf(ConsumerRecord<byte[], byte[]> record) {
        Partition partition = requireNonNull(partitions.get(record.partition()));
        long previous = progress.take(partition.id(), record.offset());
        var position = new Position(partition.name(), topic.epoch(), record.offset(), previous, partition.end());
        return new Envelope(
                idOf(record), record.value(), record.key(), partition.stream(), position, Envelope.NO_RULE, Map.of());
    }

    private String idOf(ConsumerRecord<byte[], byte[]> record) {
        Header given = record.headers().lastHeader(Ids.HEADER);
        return Ids.fit(
                given == null || given.value() == null || given.value().length == 0
                        ? topic.epoch() + ":" + record.partition() + ":" + record.offset()
                        : new String(given.value(), UTF_8));
    }
}
