package dev.fuze.broker.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.pipeline.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A consumer on one queue. Closing its channel puts what was not acknowledged back in its old place. */
final class RabbitMqSource implements Source {

    private static final Logger LOG = LoggerFactory.getLogger(RabbitMqSource.class);
    private static final int POLL_SECONDS = 2;

    private final FuzeRabbitMqEndpoint endpoint;
    private final String stream;
    private final boolean sharesConnection;
    private final Connection connection;
    private final Topology topology;
    private final Channel channel;
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private long lastTag;

    private sealed interface Event {}

    private record Arrival(Delivery message) implements Event {}

    private enum Signal implements Event {
        WAKE,
        CANCELLED
    }

    RabbitMqSource(FuzeRabbitMqEndpoint endpoint, Binding binding, String queue) throws InterruptedException {
        this.endpoint = endpoint;
        this.stream = "rabbitmq/" + queue;
        this.sharesConnection = binding.isExclusive();
        this.connection = sharesConnection
                ? endpoint.connections().shared()
                : endpoint.connections().open("from " + endpoint.describe());
        this.topology = new Topology(connection);
        try {
            topology.ensure(binding, true);
            channel = topology.channel();
            channel.basicQos(endpoint.getPrefetchCount());
            channel.basicConsume(
                    queue,
                    false,
                    (_, message) -> events.add(new Arrival(message)),
                    _ -> events.add(Signal.CANCELLED),
                    (_, _) -> wake());
        } catch (IOException | RuntimeException e) {
            close();
            throw new Failure.Outage(Failure.describe(Replies.inWords(e)));
        }
    }

    @Override
    public Batch poll() throws InterruptedException {
        Event first = events.poll(POLL_SECONDS, TimeUnit.SECONDS);
        // The broker has already taken back whatever is still buffered here.
        if (!channel.isOpen()) {
            throw endpoint.outage(Replies.inWords(channel.getCloseReason()));
        }
        if (first == Signal.CANCELLED) {
            throw endpoint.outage(new Failure.Outage("the broker cancelled the consumer, as when a queue is deleted"));
        }
        if (!(first instanceof Arrival(Delivery message))) {
            return Batch.EMPTY;
        }
        var envelopes = new ArrayList<Envelope>();
        envelopes.add(take(message));
        long bytes = message.getBody().length;
        while (endpoint.hasRoom(envelopes.size(), bytes) && events.peek() instanceof Arrival(Delivery next)) {
            events.remove();
            envelopes.add(take(next));
            bytes += next.getBody().length;
        }
        return new Batch(envelopes);
    }

    @Override
    public void acknowledge(Batch batch) {
        try {
            channel.basicAck(lastTag, true);
            // An acknowledgement has no reply, but the reply to the next request shows that it arrived.
            channel.basicQos(endpoint.getPrefetchCount());
        } catch (IOException | RuntimeException e) {
            throw endpoint.outage(Replies.inWords(e));
        }
    }

    @Override
    public void wake() {
        events.add(Signal.WAKE);
    }

    @Override
    public void close() {
        try {
            if (sharesConnection) {
                topology.close();
            } else {
                connection.abort(Connections.CLOSE_MILLIS);
            }
        } catch (IOException e) {
            LOG.debug("The channel of {} did not close cleanly", endpoint.describe(), e);
        }
    }

    private Envelope take(Delivery message) {
        lastTag = message.getEnvelope().getDeliveryTag();
        String given = message.getProperties().getMessageId();
        String id = given == null || given.isEmpty() ? Ids.ofContent(message.getBody()) : Ids.fit(given);
        return Envelope.of(id, message.getBody(), stream);
    }
}
