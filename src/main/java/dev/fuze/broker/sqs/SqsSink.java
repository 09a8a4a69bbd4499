package dev.fuze.broker.sqs;

import dev.fuze.broker.sqs.Entries.Entry;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.QueueDoesNotExistException;

/** Sends to one queue, a call at a time, and stops at the first entry that fails. */
final class SqsSink implements Sink {

    private final FuzeSqsEndpoint endpoint;
    private volatile @Nullable Target known;

    private record Target(SqsQueue queue, Entries entries) {}

    SqsSink(FuzeSqsEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public List<Rejection> send(Batch batch) {
        try {
            Target target = known;
            try {
                return send(batch, target == null || batch.isEmpty() ? lookUp() : target);
            } catch (QueueDoesNotExistException _) {
                return send(batch, lookUp());
            }
        } catch (RuntimeException e) {
            // The queue's limit may have changed.
            known = null;
            throw endpoint.outage(e);
        }
    }

    @Override
    public void close() {
        known = null;
    }

    private Target lookUp() {
        SqsQueue queue = endpoint.ensureQueue();
        var target = new Target(queue, new Entries(endpoint, queue.largestMessage()));
        known = target;
        return target;
    }

    private List<Rejection> send(Batch batch, Target target) {
        var refused = new ArrayList<Rejection>();
        var call = new ArrayList<Entry>();
        for (Envelope envelope : batch.envelopes()) {
            try {
                Entry entry = target.entries().of(envelope);
                int bytes = entry.size() + call.stream().mapToInt(Entry::size).sum();
                if (call.size() == SqsQueue.CALL_COUNT || bytes > SqsQueue.CALL_BYTES) {
                    flush(target.queue(), call, refused);
                }
                call.add(entry);
            } catch (Failure.BadData e) {
                refused.add(new Rejection(envelope, e));
            }
        }
        flush(target.queue(), call, refused);
        return refused;
    }

    private static void flush(SqsQueue queue, List<Entry> call, List<Rejection> refused) {
        if (call.isEmpty()) {
            return;
        }
        var entries = IntStream.range(0, call.size())
                .mapToObj(i -> call.get(i).request().id(Integer.toString(i)).build())
                .toList();
        var answer = queue.client()
                .sendMessageBatch(request -> request.queueUrl(queue.url()).entries(entries));
        for (BatchResultErrorEntry failed : answer.failed()) {
            if (!"InvalidMessageContents".equals(failed.code())) {
                throw SqsQueue.failure("a message was not sent", failed);
            }
            refused.add(new Rejection(
                    call.get(Integer.parseInt(failed.id())).envelope(),
                    new Failure.BadData("Fuze.Refused", "SQS refuses it: " + failed.message())));
        }
        call.clear();
    }
}
