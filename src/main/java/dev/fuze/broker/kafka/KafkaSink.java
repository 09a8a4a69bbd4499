package dev.fuze.broker.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fuze.broker.SendOptions;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Sink;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Sends to one topic through a producer of its own, so that a dead topic fills nobody else's buffer. */
final class KafkaSink implements Sink {

    private static final String REFUSED = "Fuze.Refused";

    /** The delivery timeout starts anew with each window, so that a large batch gets through a slow link. */
    private static final int WINDOW_BYTES = 1 << 20;

    private final FuzeKafkaEndpoint endpoint;
    private final AtomicReference<@Nullable Producer<byte[], byte[]>> current = new AtomicReference<>();

    KafkaSink(FuzeKafkaEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public List<Rejection> send(Batch batch) throws InterruptedException {
        var rejections = new ArrayList<Rejection>();
        try {
            for (List<Envelope> window : windowsOf(batch)) {
                List<Envelope> left = window;
                do {
                    left = sendOnce(producer(), left, rejections);
                } while (!left.isEmpty());
            }
            return rejections;
        } catch (RuntimeException e) {
            close();
            throw endpoint.outage(e);
        }
    }

    @Override
    public void close() {
        Producer<byte[], byte[]> producer = current.get();
        if (producer != null) {
            discard(producer);
        }
    }

    /** At least one, so that an empty batch creates the topic. */
    private static List<List<Envelope>> windowsOf(Batch batch) {
        var windows = new ArrayList<List<Envelope>>(List.of(new ArrayList<>()));
        long bytes = 0;
        for (Envelope envelope : batch.envelopes()) {
            if (bytes >= WINDOW_BYTES) {
                windows.add(new ArrayList<>());
                bytes = 0;
            }
            windows.getLast().add(envelope);
            bytes += envelope.size();
        }
        return windows;
    }

    /** Returns the messages that failed only because one beside them was refused. */
    private List<Envelope> sendOnce(
            Producer<byte[], byte[]> producer, List<Envelope> envelopes, List<Rejection> refused)
            throws InterruptedException {
        int partitions = producer.partitionsFor(endpoint.getTopic()).size();
        var firstFailure = new AtomicReference<@Nullable Exception>();
        var answers = new ArrayList<Future<?>>(envelopes.size());
        envelopes.forEach(envelope -> answers.add(start(producer, envelope, partitions, firstFailure)));
        producer.flush();

        int refusedBefore = refused.size();
        var failed = new ArrayList<Envelope>();
        for (int i = 0; i < envelopes.size(); i++) {
            try {
                answers.get(i).get();
            } catch (ExecutionException e) {
                Failure.BadData refusal = refusalIn(requireNonNull(e.getCause()));
                if (refusal == null) {
                    firstFailure.compareAndSet(null, e);
                    failed.add(envelopes.get(i));
                } else {
                    refused.add(new Rejection(envelopes.get(i), refusal));
                }
            }
        }
        if (!failed.isEmpty() && !anyInvalid(refused.subList(refusedBefore, refused.size()))) {
            throw new KafkaException(firstFailure.get());
        }
        return failed;
    }

    private Future<?> start(
            Producer<byte[], byte[]> producer,
            Envelope envelope,
            int partitions,
            AtomicReference<@Nullable Exception> firstFailure) {
        try {
            return producer.send(recordOf(envelope, partitions), (_, error) -> {
                // Closing from the callback is the only way to keep later records from overtaking this one.
                if (error != null && refusalIn(error) == null && firstFailure.compareAndSet(null, error)) {
                    discard(producer);
                }
            });
        } catch (Failure.BadData | KafkaException | IllegalStateException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private ProducerRecord<byte[], byte[]> recordOf(Envelope envelope, int partitions) {
        var options = new SendOptions(envelope.sendOptions());
        String givenKey = options.text("key");
        byte[] key = givenKey == null ? envelope.key() : givenKey.getBytes(UTF_8);
        Integer partition = options.number("partition", 0, partitions - 1);
        if (partition == null && key == null) {
            partition = Math.floorMod(envelope.stream().hashCode(), partitions);
        }
        var record = new ProducerRecord<byte[], byte[]>(endpoint.getTopic(), partition, key, envelope.body());
        record.headers().add(Ids.HEADER, envelope.id().getBytes(UTF_8));
        return record;
    }

    private Failure.@Nullable BadData refusalIn(Throwable error) {
        return switch (error) {
            case Failure.BadData option -> option;
            case RecordTooLargeException _, RecordBatchTooLargeException _ ->
                new Failure.BadData(
                        "Fuze.OverLimit", "too large for " + endpoint.describe() + ": " + Failure.describe(error));
            case InvalidRecordException _ ->
                new Failure.BadData(REFUSED, endpoint.describe() + " refuses it: " + Failure.describe(error));
            default -> null;
        };
    }

    /** The broker fails a whole request for one invalid record, such as a keyless one on a compacted topic. */
    private static boolean anyInvalid(List<Rejection> rejections) {
        return rejections.stream()
                .anyMatch(rejection -> rejection.cause().code().equals(REFUSED));
    }

    private Producer<byte[], byte[]> producer() throws InterruptedException {
        Producer<byte[], byte[]> producer = current.get();
        if (producer != null) {
            return producer;
        }
        Cluster cluster = endpoint.cluster();
        cluster.ensure(endpoint.getTopic());
        var fresh = new KafkaProducer<>(
                cluster.properties().producer(), new ByteArraySerializer(), new ByteArraySerializer());
        Producer<byte[], byte[]> quicker = current.compareAndExchange(null, fresh);
        if (quicker == null) {
            return fresh;
        }
        discard(fresh);
        return quicker;
    }

    private void discard(Producer<byte[], byte[]> producer) {
        current.compareAndSet(producer, null);
        producer.close(Duration.ZERO);
    }
}
