package dev.fuze.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.policy.BrokerEndpoint;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;

/** What has arrived at a topic or queue, in order. It outlasts a restart of the broker. */
public final class Inbox implements AutoCloseable {

    private final Queue<Received> received = new ConcurrentLinkedQueue<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread;
    private volatile @Nullable Exception lastError;

    /**
     * One message.
     *
     * @param key the Kafka key, the RabbitMQ routing key or the SQS message group
     * @param partition zero but on Kafka
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Received(@Nullable String id, @Nullable String key, byte @Nullable [] bytes, int partition) {

        public @Nullable String body() {
            return bytes == null ? null : new String(bytes, UTF_8);
        }
    }

    Inbox(Callable<List<Received>> poll, AutoCloseable client) {
        thread = Thread.ofPlatform().daemon().name("inbox").start(() -> collect(poll, client));
    }

    /** Listens until at least this many have arrived. */
    public static List<String> received(BrokerEndpoint endpoint, int count) {
        try (Inbox inbox = TestBroker.of(endpoint).listen(endpoint)) {
            return inbox.awaitBodies(count);
        }
    }

    public List<Received> messages() {
        return List.copyOf(received);
    }

    public List<String> bodies() {
        return messages().stream().map(Received::body).toList();
    }

    /** Waits for at least this many, and returns all that have arrived. */
    public List<Received> await(int count) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> {
                    if (received.size() < count) {
                        throw new AssertionError(received.size() + " of " + count + " messages arrived", lastError);
                    }
                });
        return messages();
    }

    public List<String> awaitBodies(int count) {
        return await(count).stream().map(Received::body).toList();
    }

    @Override
    public void close() {
        closed.countDown();
        TestBroker.unchecked(() -> thread.join(Duration.ofSeconds(10)));
    }

    private void collect(Callable<List<Received>> poll, AutoCloseable client) {
        try (client) {
            int pauseMillis = 0;
            while (!closed.await(pauseMillis, TimeUnit.MILLISECONDS)) {
                try {
                    pauseMillis = received.addAll(poll.call()) ? 0 : 40;
                } catch (Exception e) {
                    lastError = e;
                    pauseMillis = 200;
                }
            }
        } catch (Exception e) {
            lastError = e;
        }
    }
}
