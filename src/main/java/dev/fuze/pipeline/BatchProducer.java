package dev.fuze.pipeline;

import dev.fuze.message.Batch;
import dev.fuze.message.Rejection;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultProducer;

/** Sends each exchange's batch to a {@link Sink}, and quarantines what the sink can never take. */
public final class BatchProducer extends DefaultProducer {

    private final BatchEndpoint endpoint;
    private final Sink sink;
    private final Probe probe;
    private final String part;

    /** The sink connects when it is first used, so that a route starts while its server is down. */
    public BatchProducer(BatchEndpoint endpoint, Sink sink, Probe probe) {
        super(endpoint);
        this.endpoint = endpoint;
        this.sink = sink;
        this.probe = probe;
        this.part = "to " + endpoint.describe();
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Batch batch = BatchEndpoint.batchOf(exchange);
        // A step that left nothing to send needs no server. An exchange with no body at all declares the destination.
        if (batch.isEmpty() && exchange.getMessage().getBody() != null) {
            return;
        }
        Activity activity = endpoint.activity();
        int sent = activity.attempt(part, () -> {
            List<Rejection> rejected = sink.send(batch);
            endpoint.quarantine(part, batch.lane(), rejected);
            return batch.size() - rejected.size();
        });
        activity.add(Activity.Count.SENT, sent);
    }

    @Override
    protected void doStart() {
        endpoint.activity().watch(part, probe);
    }

    @Override
    protected void doStop() {
        endpoint.activity().unwatch(part);
        sink.close();
    }
}
