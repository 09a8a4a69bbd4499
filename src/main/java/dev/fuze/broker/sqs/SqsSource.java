package dev.fuze.broker.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Activity;
import dev.fuze.pipeline.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

/** Long-polls one queue, and goes on receiving for as long as full answers come. */
final class SqsSource implements Source {

    private static final Logger LOG = LoggerFactory.getLogger(SqsSource.class);
    private static final int LONG_POLL_SECONDS = 20;
    private static final int POLL_SECONDS = 2;

    /** Each ten take a call to receive and a call to renew, and all renewals must fit into one lease. */
    private static final int MOST_HELD = 200;

    private static final List<String> ATTRIBUTES = Stream.concat(
                    Stream.of(Ids.HEADER), Pointer.SIZE_ATTRIBUTES.stream())
            .toList();

    private final FuzeSqsEndpoint endpoint;
    private final SqsQueue queue;
    private final Lease lease;
    private final BlockingQueue<Boolean> nudges = new LinkedBlockingQueue<>();
    private final Queue<Message> waiting = new ArrayDeque<>();
    private final List<Message> inFlight = new ArrayList<>();
    private @Nullable FutureTask<List<Message>> longPoll;
    private boolean maybeMore;

    SqsSource(FuzeSqsEndpoint endpoint, SqsQueue queue) {
        this.endpoint = endpoint;
        this.queue = queue;
        this.lease = Lease.start(queue, endpoint.getVisibilityTimeout());
    }

    @Override
    public Batch poll() throws InterruptedException {
        try {
            if (waiting.isEmpty()) {
                awaitMessages();
            }
            return take();
        } catch (ExecutionException | RuntimeException e) {
            throw endpoint.outage(e);
        }
    }

    @Override
    public void acknowledge(Batch batch) {
        try {
            lease.delete(inFlight);
        } catch (RuntimeException e) {
            throw endpoint.outage(e);
        }
        inFlight.forEach(message -> Pointer.in(message).ifPresent(this::deleteBody));
        inFlight.clear();
    }

    @Override
    public void wake() {
        nudges.add(true);
    }

    @Override
    public void close() {
        lease.close();
    }

    /** A long poll is never broken off, because SQS would still hand it messages, and hide them. */
    private void awaitMessages() throws ExecutionException, InterruptedException {
        FutureTask<List<Message>> answer = longPoll == null ? startLongPoll() : longPoll;
        longPoll = answer;
        nudges.poll(POLL_SECONDS, TimeUnit.SECONDS);
        if (answer.isDone()) {
            longPoll = null;
            add(answer.get());
        }
    }

    private FutureTask<List<Message>> startLongPoll() {
        var answer = new FutureTask<>(() -> receive(LONG_POLL_SECONDS));
        Thread.startVirtualThread(() -> {
            answer.run();
            wake();
        });
        return answer;
    }

    private List<Message> receive(int waitSeconds) {
        List<Message> messages = queue.client()
                .receiveMessage(request -> request.queueUrl(queue.url())
                        .maxNumberOfMessages(Math.min(SqsQueue.CALL_COUNT, endpoint.getBatchSize()))
                        .waitTimeSeconds(waitSeconds)
                        .visibilityTimeout(endpoint.getVisibilityTimeout())
                        .messageAttributeNames(ATTRIBUTES)
                        .overrideConfiguration(call -> call.apiCallTimeout(AwsClients.CALL.plusSeconds(waitSeconds))))
                .messages();
        lease.hold(messages);
        return messages;
    }

    private void add(List<Message> messages) {
        waiting.addAll(messages);
        maybeMore = messages.size() == SqsQueue.CALL_COUNT;
    }

    private Batch take() {
        var envelopes = new ArrayList<Envelope>();
        long bytes = 0;
        while (endpoint.hasRoom(envelopes.size(), bytes) && envelopes.size() < MOST_HELD) {
            if (waiting.isEmpty() && maybeMore && !envelopes.isEmpty()) {
                add(receive(0));
            }
            Message message = waiting.poll();
            if (message == null) {
                break;
            }
            try {
                envelopes.add(envelopeOf(message, bodyOf(message)));
                bytes += envelopes.getLast().size();
                inFlight.add(message);
            } catch (Failure.BadData e) {
                quarantine(message, e);
            }
        }
        return new Batch(envelopes);
    }

    private byte[] bodyOf(Message message) {
        Optional<Pointer> pointer = Pointer.in(message);
        if (pointer.isEmpty()) {
            return message.body().getBytes(UTF_8);
        }
        // Otherwise any sender could have Fuze read and delete every object that its keys can reach.
        return endpoint.bucket()
                .filter(bucket -> bucket.name().equals(pointer.get().s3BucketName()))
                .orElseThrow(() -> new Failure.BadData(
                        "Fuze.MissingBody", "the body is at " + pointer.get() + ", which is not the endpoint's bucket"))
                .get(pointer.get());
    }

    private Envelope envelopeOf(Message message, byte[] body) {
        String id = Optional.ofNullable(message.messageAttributes().get(Ids.HEADER))
                .map(MessageAttributeValue::stringValue)
                .orElse(message.messageId());
        return Envelope.of(Ids.fit(id), body, "sqs/" + endpoint.getQueue());
    }

    /** The pointer is kept, and so is whatever it points to. */
    private void quarantine(Message message, Failure.BadData cause) {
        var rejection = new Rejection(envelopeOf(message, message.body().getBytes(UTF_8)), cause);
        endpoint.quarantine("from " + endpoint.describe(), "", List.of(rejection));
        endpoint.activity().add(Activity.Count.RECEIVED, 1);
        lease.delete(List.of(message));
    }

    private void deleteBody(Pointer pointer) {
        try {
            endpoint.bucket().orElseThrow().delete(pointer);
        } catch (Failure.Outage e) {
            LOG.warn("{} was delivered, but stays in S3: {}", pointer, e.getMessage());
        }
    }
}
