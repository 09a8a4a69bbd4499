package dev.fuze.broker.sqs;

import dev.fuze.message.Failure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueDoesNotExistException;
import software.amazon.awssdk.services.sqs.model.QueueNameExistsException;

/** One queue, and the calls that settle its messages. */
record SqsQueue(SqsClient client, String url) {

    static final int CALL_COUNT = 10;
    static final int CALL_BYTES = 1 << 20;

    static boolean isFifo(String name) {
        return name.endsWith(".fifo");
    }

    static Optional<SqsQueue> find(SqsClient client, String name) {
        if (!name.matches("[\\w-]{1,80}|[\\w-]{1,75}\\.fifo")) {
            throw new Failure.Outage("a queue's name has up to 80 letters, digits, - and _, and may end in .fifo");
        }
        try {
            return Optional.of(new SqsQueue(
                    client,
                    client.getQueueUrl(request -> request.queueName(name)).queueUrl()));
        } catch (QueueDoesNotExistException _) {
            return Optional.empty();
        }
    }

    static SqsQueue ensure(SqsClient client, String name) {
        return find(client, name).orElseGet(() -> create(client, name));
    }

    /** Those in flight count, since they are not yet settled. */
    long depth() {
        var waiting = QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES;
        var inFlight = QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE;
        var attributes = attributes();
        return Long.parseLong(attributes.getOrDefault(waiting, "0"))
                + Long.parseLong(attributes.getOrDefault(inFlight, "0"));
    }

    /** The limit for a body together with its attributes. */
    int largestMessage() {
        return Integer.parseInt(
                attributes().getOrDefault(QueueAttributeName.MAXIMUM_MESSAGE_SIZE, Integer.toString(CALL_BYTES)));
    }

    void delete(List<Message> messages) {
        for (List<Message> some : inCalls(messages)) {
            var entries = some.stream()
                    .map(message -> DeleteMessageBatchRequestEntry.builder()
                            .id(Integer.toString(some.indexOf(message)))
                            .receiptHandle(message.receiptHandle())
                            .build())
                    .toList();
            var failed = client.deleteMessageBatch(
                            request -> request.queueUrl(url).entries(entries))
                    .failed();
            if (!failed.isEmpty()) {
                throw failure("a message was not deleted", failed.getFirst());
            }
        }
    }

    /** An entry fails only when its message is no longer ours, and then there is nothing left to do for it. */
    void hide(List<Message> messages, int seconds) {
        for (List<Message> some : inCalls(messages)) {
            var entries = some.stream()
                    .map(message -> ChangeMessageVisibilityBatchRequestEntry.builder()
                            .id(Integer.toString(some.indexOf(message)))
                            .receiptHandle(message.receiptHandle())
                            .visibilityTimeout(seconds)
                            .build())
                    .toList();
            client.changeMessageVisibilityBatch(request -> request.queueUrl(url).entries(entries));
        }
    }

    static Failure.Outage failure(String what, BatchResultErrorEntry entry) {
        return new Failure.Outage(what + ": " + entry.code() + ": " + entry.message());
    }

    private Map<QueueAttributeName, String> attributes() {
        return client.getQueueAttributes(request -> request.queueUrl(url).attributeNames(QueueAttributeName.ALL))
                .attributes();
    }

    private static List<List<Message>> inCalls(List<Message> messages) {
        return messages.stream().gather(Gatherers.windowFixed(CALL_COUNT)).toList();
    }

    private static SqsQueue create(SqsClient client, String name) {
        Map<QueueAttributeName, String> attributes =
                isFifo(name) ? Map.of(QueueAttributeName.FIFO_QUEUE, "true") : Map.of();
        try {
            return new SqsQueue(
                    client,
                    client.createQueue(request -> request.queueName(name).attributes(attributes))
                            .queueUrl());
        } catch (QueueNameExistsException e) {
            return find(client, name).orElseThrow(() -> e);
        }
    }
}
