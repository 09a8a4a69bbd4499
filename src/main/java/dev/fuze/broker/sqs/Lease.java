package dev.fuze.broker.sqs;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.services.sqs.model.Message;

/** Keeps received messages hidden from other consumers until they are deleted or given back. */
final class Lease implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

    private final SqsQueue queue;
    private final int seconds;
    private final Map<String, Message> held = new LinkedHashMap<>();
    private final CountDownLatch closed = new CountDownLatch(1);

    private Lease(SqsQueue queue, int seconds) {
        this.queue = queue;
        this.seconds = seconds;
    }

    static Lease start(SqsQueue queue, int seconds) {
        var lease = new Lease(queue, seconds);
        Thread.ofVirtual().name("sqs-lease").start(lease::renewUntilClosed);
        return lease;
    }

    /** What a long poll brings after the close goes straight back. */
    synchronized void hold(List<Message> messages) {
        messages.forEach(message -> held.put(message.receiptHandle(), message));
        if (closed.getCount() == 0) {
            close();
        }
    }

    void delete(List<Message> messages) {
        queue.delete(messages);
        synchronized (this) {
            messages.forEach(message -> held.remove(message.receiptHandle()));
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        hideFor(0);
        held.clear();
    }

    private void renewUntilClosed() {
        long interval = Duration.ofSeconds(seconds).dividedBy(3).toMillis();
        try {
            while (!closed.await(interval, TimeUnit.MILLISECONDS)) {
                hideFor(seconds);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** A failure loses nothing: the messages show again when their time is up. */
    private synchronized void hideFor(int time) {
        try {
            queue.hide(List.copyOf(held.values()), time);
        } catch (RuntimeException e) {
            LOG.debug("The visibility of messages in {} was not changed", queue.url(), e);
        }
    }
}
