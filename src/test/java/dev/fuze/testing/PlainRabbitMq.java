package dev.fuze.testing;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.MessageProperties;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox.Received;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;

/** RabbitMQ through its own client. */
public final class PlainRabbitMq implements TestBroker.Plain {

    PlainRabbitMq() {}

    /** The caller closes it. It reconnects after a restart of the broker. */
    public static Connection connect() {
        return TestBroker.unchecked(() -> {
            var factory = new ConnectionFactory();
            factory.setUri(Servers.rabbitmq().uri());
            factory.setNetworkRecoveryInterval(300);
            return factory.newConnection();
        });
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("uri", Servers.rabbitmq().uri());
    }

    @Override
    public BrokerEndpoint fresh() {
        String name = TestBroker.uniqueName();
        return bind(name, "key", name);
    }

    /** Declares the exchange and the queue, and binds them. */
    public static BrokerEndpoint bind(String exchange, String key, String queue) {
        return TestBroker.unchecked(() -> {
            try (Connection connection = connect()) {
                Channel channel = connection.createChannel();
                channel.exchangeDeclare(exchange, "topic", true);
                channel.queueDeclare(queue, true, false, false, Map.of());
                channel.queueBind(queue, exchange, key);
            }
            return TestBroker.RABBITMQ.endpoint("exchange", exchange, "routingKey", key, "queue", queue);
        });
    }

    @Override
    public void send(BrokerEndpoint endpoint, List<byte[]> bodies)
            throws IOException, InterruptedException, TimeoutException {
        String exchange = requireNonNullElse(endpoint.exchange(), "");
        String key = exchange.isEmpty() ? endpoint.queue() : requireNonNullElse(endpoint.routingKey(), "");
        try (Connection connection = connect()) {
            Channel channel = connection.createChannel();
            channel.confirmSelect();
            for (byte[] body : bodies) {
                channel.basicPublish(exchange, key, MessageProperties.MINIMAL_PERSISTENT_BASIC, body);
            }
            channel.waitForConfirmsOrDie(60_000);
        }
    }

    @Override
    public Inbox listen(BrokerEndpoint endpoint) throws IOException {
        Connection connection = connect();
        var arrived = new LinkedBlockingQueue<Received>();
        connection
                .createChannel()
                .basicConsume(endpoint.queue(), true, (_, message) -> arrived.add(received(message)), _ -> {});
        return new Inbox(
                () -> {
                    var messages = new ArrayList<Received>();
                    arrived.drainTo(messages);
                    return messages;
                },
                connection::abort);
    }

    private static Received received(Delivery message) {
        return new Received(
                message.getProperties().getMessageId(), message.getEnvelope().getRoutingKey(), message.getBody(), 0);
    }
}
