package dev.fuze.component;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.pipeline.Activity;
import dev.fuze.pipeline.Unroutable;
import dev.fuze.store.Backlogs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.support.DefaultProducer;

/**
 * {@code fuze:send} sends a batch to the broker endpoint that is its lane. One lane serves a whole RabbitMQ exchange, to
 * keep its order. Messages whose routing key reaches no queue step aside into a lane of their own, and hold up no others.
 */
@UriEndpoint(scheme = "fuze", syntax = "fuze:send", title = "Fuze send", producerOnly = true)
public final class SendEndpoint extends FuzeEndpoint {

    private static final String BEFORE_KEY = "\n";

    private final Set<String> keyParts = ConcurrentHashMap.newKeySet();
    private final ProducerTemplate template;

    SendEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
        template = component.getCamelContext().createProducerTemplate();
    }

    @Override
    public String describe() {
        return "fuze:send";
    }

    @Override
    public Producer createProducer() {
        return new DefaultProducer(this) {
            @Override
            public void process(Exchange exchange) throws Exception {
                Batch batch = batchOf(exchange);
                if (!batch.isEmpty()) {
                    route(batch);
                }
            }
        };
    }

    @Override
    protected void doStart() {
        template.start();
    }

    @Override
    protected void doStop() {
        template.stop();
        keyParts.forEach(activity()::unwatch);
    }

    private void route(Batch batch) throws Exception {
        String[] uriAndKey = batch.lane().split(BEFORE_KEY, 2);
        if (uriAndKey.length == 2) {
            // The exchange's own trouble comes and goes with its other keys.
            String part = "routing key " + uriAndKey[1];
            keyParts.add(part);
            activity().attempt(part, () -> send(uriAndKey[0], batch));
            return;
        }
        Backlogs backlogs = fuze.store().backlogs();
        Set<String> waiting = backlogs.sizes(getPolicy()).keySet();
        var isBehind = batch.envelopes().stream()
                .collect(Collectors.partitioningBy(
                        envelope -> !waiting.isEmpty() && waiting.contains(keyLane(batch, envelope))));
        var aside = new ArrayList<>(isBehind.getOrDefault(true, List.of()));
        try {
            send(batch.lane(), batch.with(isBehind.getOrDefault(false, List.of())));
        } catch (Unroutable e) {
            aside.addAll(e.returned());
            activity().add(Activity.Count.SENT, batch.size() - aside.size());
        }
        Batch.byLane(aside, envelope -> keyLane(batch, envelope)).forEach(lane -> backlogs.append(getPolicy(), lane));
    }

    private Batch send(String uri, Batch batch) throws Exception {
        Exception failure = template.send(uri, exchange -> exchange.getMessage().setBody(batch))
                .getException();
        if (failure != null) {
            throw failure;
        }
        return batch;
    }

    private static String keyLane(Batch batch, Envelope envelope) {
        return batch.lane() + BEFORE_KEY + envelope.sendOptions().get("routingKey");
    }
}
