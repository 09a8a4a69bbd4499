package dev.fuze.pipeline;

import dev.fuze.message.Batch;
import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import dev.fuze.message.Rejection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.camel.Processor;
import org.apache.camel.Suspendable;
import org.apache.camel.support.DefaultConsumer;

/** Feeds a route from {@link Source}s, each on a {@link Pump} of its own. It starts while their server is down. */
public class BatchConsumer extends DefaultConsumer implements Suspendable {

    private final BatchEndpoint endpoint;
    private final Callable<Source> opener;
    private final Probe probe;
    private final int concurrency;
    private final List<Pump> pumps = new CopyOnWriteArrayList<>();

    public BatchConsumer(
            BatchEndpoint endpoint, Processor route, Callable<Source> opener, Probe probe, int concurrency) {
        super(endpoint, route);
        this.endpoint = endpoint;
        this.opener = opener;
        this.probe = probe;
        this.concurrency = concurrency;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        endpoint.activity().watch(part(), probe);
        doResume();
    }

    @Override
    protected void doResume() {
        awaitPumps();
        for (int i = 0; i < concurrency; i++) {
            pumps.add(Pump.start(part(), endpoint.activity(), opener, this::deliver));
        }
    }

    /** Camel suspends first, then ends redeliveries and waits for the batch in flight, then stops. */
    @Override
    protected void doSuspend() {
        pumps.forEach(Pump::finish);
    }

    @Override
    protected void doStop() throws Exception {
        doSuspend();
        awaitPumps();
        endpoint.activity().unwatch(part());
        super.doStop();
    }

    private void awaitPumps() {
        pumps.forEach(Pump::await);
        pumps.clear();
    }

    private String part() {
        return "from " + endpoint.describe();
    }

    private void deliver(Batch batch) throws Exception {
        Batch fitting = withoutOversized(batch);
        if (!fitting.isEmpty()) {
            Pump.process(this, fitting);
        }
        endpoint.activity().add(Activity.Count.RECEIVED, batch.size());
    }

    private Batch withoutOversized(Batch batch) {
        var bySize = batch.envelopes().stream()
                .collect(Collectors.partitioningBy(envelope -> envelope.size() > Limits.MESSAGE_BYTES));
        endpoint.quarantine(
                part(),
                "",
                bySize.getOrDefault(true, List.of()).stream()
                        .map(envelope -> new Rejection(
                                envelope, new Failure.BadData("Fuze.OverLimit", Limits.tooLarge("the message"))))
                        .toList());
        return batch.with(bySize.getOrDefault(false, List.of()));
    }
}
