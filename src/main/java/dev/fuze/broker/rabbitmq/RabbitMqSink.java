package dev.fuze.broker.rabbitmq;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Sink;
import dev.fuze.pipeline.Unroutable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Gives up on a broker that has stopped answering. A socket write has no timeout, so each send runs on a virtual
 * thread, whose interruption closes the socket.
 */
final class RabbitMqSink implements Sink {

    private static final Duration SILENCE = Duration.ofSeconds(8);
    private static final int BYTES_FOR_A_SECOND_MORE = 2 << 20;
    private static final int LOOK_MILLIS = 200;

    private final FuzeRabbitMqEndpoint endpoint;
    private final ReentrantLock turn = new ReentrantLock(true);
    private volatile @Nullable Sender sender;
    private volatile @Nullable Thread sending;
    private volatile long progress;

    RabbitMqSink(FuzeRabbitMqEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public List<Rejection> send(Batch batch) throws InterruptedException {
        failIfBlocked();
        var attempt = new FutureTask<>(() -> sendInTurn(batch));
        Thread.startVirtualThread(attempt);
        try {
            return await(attempt, patienceFor(batch));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Unroutable unroutable ? unroutable : endpoint.outage(Replies.inWords(e));
        } catch (InterruptedException e) {
            attempt.cancel(true);
            throw e;
        }
    }

    @Override
    public void close() {
        Thread thread = sending;
        if (thread != null) {
            thread.interrupt();
        }
        disconnect();
    }

    private void disconnect() {
        Sender last = sender;
        sender = null;
        if (last != null) {
            Thread.startVirtualThread(last::close);
        }
    }

    private List<Rejection> sendInTurn(Batch batch) throws IOException, InterruptedException {
        turn.lockInterruptibly();
        try {
            sending = Thread.currentThread();
            Sender open = sender;
            if (open == null || !open.isOpen()) {
                open = new Sender(endpoint, () -> progress = System.nanoTime());
                sender = open;
            }
            return open.send(batch);
        } catch (IOException e) {
            // A late reply on this connection could be taken for the answer to another request.
            disconnect();
            throw e;
        } finally {
            sending = null;
            turn.unlock();
        }
    }

    private List<Rejection> await(FutureTask<List<Rejection>> attempt, Duration patience)
            throws ExecutionException, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            try {
                return attempt.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                failIfBlocked();
                long now = System.nanoTime();
                if (now - start > patience.toNanos() && now - progress > patience.toNanos()) {
                    attempt.cancel(true);
                    close();
                    throw endpoint.outage(new Failure.Outage("no answer for " + patience.toSeconds() + " seconds"));
                }
            }
        }
    }

    /** The connection is kept: the broker would later read a copy of the batch from every new one. */
    private void failIfBlocked() {
        Sender open = sender;
        String reason = open == null ? null : open.blockedBecause();
        if (reason != null) {
            throw endpoint.outage(new Failure.Outage("the broker has blocked publishing: " + reason));
        }
    }

    private static Duration patienceFor(Batch batch) {
        int largest = batch.envelopes().stream().mapToInt(Envelope::size).max().orElse(0);
        return SILENCE.plusSeconds(largest / BYTES_FOR_A_SECOND_MORE);
    }
}
