package dev.fuze.component;

import dev.fuze.broker.BrokerUris;
import dev.fuze.message.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;

/** {@code fuze:lanes} turns a batch from an outbox into a list of batches, one for each destination. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:lanes", title = "Fuze lanes", producerOnly = true)
public final class LanesEndpoint extends FuzeEndpoint {

    /** In place of a connection's name, sends to the lane {@link #CHANGES} of the policy that the queue names. */
    public static final String TO_POLICY = "_fuze";

    public static final String CHANGES = "changes";

    LanesEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    @Override
    public String describe() {
        return "fuze:lanes";
    }

    @Override
    public Producer createProducer() {
        return producer((batch, _) -> byLane(batch), null);
    }

    private List<Batch> byLane(Batch batch) {
        var laneOfOptions = new HashMap<Map<String, Object>, String>();
        return Batch.byLane(
                batch.envelopes(), envelope -> laneOfOptions.computeIfAbsent(envelope.sendOptions(), this::laneOf));
    }

    private String laneOf(Map<String, Object> options) {
        if (TO_POLICY.equals(options.get(OutboxSource.CONNECTION))) {
            return uri("backlog", String.valueOf(options.get("queueName")))
                    .with("lane", CHANGES)
                    .text();
        }
        return BrokerUris.lane(
                fuze.settings(), String.valueOf(options.get(OutboxSource.CONNECTION)), options, getPolicy());
    }
}
