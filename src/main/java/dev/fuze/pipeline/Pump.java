package dev.fuze.pipeline;

import dev.fuze.message.Batch;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The one loop that settles messages: poll, run the route, and only then acknowledge. After any failure it closes the
 * source, which gives back what was not acknowledged, waits, and opens it again.
 */
public final class Pump {

    private static final long FIRST_WAIT_MILLIS = 100;
    private static final long LONGEST_WAIT_MILLIS = 3000;

    /** How long a batch in flight may take once its route is told to stop. */
    public static final Duration DRAIN = Duration.ofSeconds(15);

    /** Runs a batch through a route, and throws if it did not get through. */
    @FunctionalInterface
    public interface Delivery {
        void accept(Batch batch) throws Exception;
    }

    private final String part;
    private final Activity activity;
    private final Callable<Source> opener;
    private final Delivery delivery;
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread thread;
    private volatile @Nullable Source open;
    private long waitMillis = FIRST_WAIT_MILLIS;

    private Pump(String part, Activity activity, Callable<Source> opener, Delivery delivery) {
        this.part = part;
        this.activity = activity;
        this.opener = opener;
        this.delivery = delivery;
        // Kafka's poll and SQLite block in native code, which would pin one of a few carrier threads.
        this.thread = Thread.ofPlatform().daemon().name(part).unstarted(this::run);
    }

    public static Pump start(String part, Activity activity, Callable<Source> opener, Delivery delivery) {
        var pump = new Pump(part, activity, opener, delivery);
        pump.thread.start();
        return pump;
    }

    /** Hands a batch to a consumer's route. */
    public static void process(DefaultConsumer consumer, Batch batch) throws Exception {
        Exchange exchange = consumer.getEndpoint().createExchange();
        exchange.getMessage().setBody(batch);
        consumer.getProcessor().process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
    }

    /** Takes no further batch. The one in flight is still acknowledged if it gets through. */
    public void finish() {
        finished.countDown();
        Source source = open;
        if (source != null) {
            source.wake();
        } else {
            // No batch is in flight, and opening a source whose server is down can take a whole timeout.
            thread.interrupt();
        }
    }

    public void await() {
        try {
            if (!thread.join(DRAIN)) {
                thread.interrupt();
                thread.join(DRAIN);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            do {
                pumpUntilFailure();
                waitMillis = Math.min(waitMillis * 2, LONGEST_WAIT_MILLIS);
            } while (!finished.await(waitMillis, TimeUnit.MILLISECONDS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void pumpUntilFailure() throws InterruptedException {
        try (Source source = opener.call()) {
            open = source;
            while (finished.getCount() > 0) {
                Batch batch = source.poll();
                activity.recovered(part);
                if (!batch.isEmpty()) {
                    delivery.accept(batch);
                    source.acknowledge(batch);
                }
                waitMillis = FIRST_WAIT_MILLIS;
            }
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception | OutOfMemoryError e) {
            if (finished.getCount() > 0) {
                activity.trouble(part, e);
            }
        } finally {
            open = null;
        }
    }
}
