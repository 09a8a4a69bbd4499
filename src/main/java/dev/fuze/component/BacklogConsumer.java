package dev.fuze.component;

import dev.fuze.message.Batch;
import dev.fuze.pipeline.Pump;
import dev.fuze.pipeline.Source;
import dev.fuze.store.Backlogs;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.camel.Processor;
import org.apache.camel.Suspendable;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** Drains lanes side by side. A lane has a pump only while it has messages, so an empty one costs nothing. */
final class BacklogConsumer extends DefaultConsumer implements Suspendable {

    private static final long GATHER_STEP_MILLIS = 20;

    private final BacklogEndpoint endpoint;
    private final Backlogs backlogs;
    private final Predicate<String> takesLane;
    private final Map<String, Pump> pumps = new HashMap<>();
    private @Nullable Runnable stopListening;

    BacklogConsumer(BacklogEndpoint endpoint, Processor route, Backlogs backlogs, Predicate<String> takesLane) {
        super(endpoint, route);
        this.endpoint = endpoint;
        this.backlogs = backlogs;
        this.takesLane = takesLane;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        doResume();
    }

    @Override
    protected void doResume() {
        awaitPumps();
        synchronized (pumps) {
            stopListening = backlogs.onAppend(endpoint.getPolicy(), this::drain);
        }
        backlogs.sizes(endpoint.getPolicy()).keySet().forEach(this::drain);
    }

    @Override
    protected void doSuspend() {
        synchronized (pumps) {
            if (stopListening != null) {
                stopListening.run();
                stopListening = null;
            }
            pumps.values().forEach(Pump::finish);
        }
    }

    @Override
    protected void doStop() throws Exception {
        doSuspend();
        awaitPumps();
        super.doStop();
    }

    private void awaitPumps() {
        List<Pump> finishing;
        synchronized (pumps) {
            finishing = List.copyOf(pumps.values());
            pumps.clear();
        }
        finishing.forEach(Pump::await);
    }

    private void drain(String lane) {
        synchronized (pumps) {
            if (stopListening != null && takesLane.test(lane)) {
                pumps.computeIfAbsent(
                        lane,
                        _ -> Pump.start(
                                "the backlog of " + lane,
                                endpoint.activity(),
                                () -> new Lane(lane),
                                batch -> Pump.process(this, batch)));
            }
        }
    }

    private final class Lane implements Source {

        private final String name;
        private final Semaphore woken = new Semaphore(0);
        private long through;

        Lane(String name) {
            this.name = name;
        }

        @Override
        public Batch poll() throws InterruptedException {
            synchronized (pumps) {
                if (backlogs.size(endpoint.getPolicy(), name) == 0) {
                    Optional.ofNullable(pumps.remove(name)).ifPresent(Pump::finish);
                    return Batch.EMPTY;
                }
            }
            Instant deadline = Instant.now().plusMillis(endpoint.maxWait());
            Backlogs.Front front = backlogs.peek(endpoint.getPolicy(), name);
            // A front that is shorter than its lane is as large as a batch may be.
            while (endpoint.isTooLight(front.batch())
                    && front.batch().size() >= backlogs.size(endpoint.getPolicy(), name)
                    && Instant.now().isBefore(deadline)) {
                if (woken.tryAcquire(GATHER_STEP_MILLIS, TimeUnit.MILLISECONDS)) {
                    return Batch.EMPTY;
                }
                front = backlogs.peek(endpoint.getPolicy(), name);
            }
            through = front.through();
            return front.batch();
        }

        @Override
        public void acknowledge(Batch batch) {
            backlogs.remove(endpoint.getPolicy(), name, through);
        }

        @Override
        public void wake() {
            woken.release();
        }

        @Override
        public void close() {}
    }
}
