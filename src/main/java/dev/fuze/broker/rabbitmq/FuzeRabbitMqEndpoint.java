package dev.fuze.broker.rabbitmq;

import dev.fuze.broker.BrokerUris;
import dev.fuze.broker.ConnectedEndpoint;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.pipeline.Sink;
import dev.fuze.pipeline.Source;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Broker;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Category;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;

/** Reads batches from a RabbitMQ queue, or publishes them to an exchange. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "fuze-rabbitmq",
        title = "Fuze RabbitMQ",
        syntax = "fuze-rabbitmq:exchange",
        category = Category.MESSAGING)
public final class FuzeRabbitMqEndpoint extends ConnectedEndpoint {

    private final FuzeRabbitMqComponent component;

    @UriPath(description = "The exchange, or amq.default for the one that routes by queue name.")
    private final String exchange;

    @UriParam(
            defaultValue = "topic",
            description = "The type of a missing exchange: direct, topic, fanout or headers."
                    + " With system the exchange must exist.")
    private String exchangeType = "topic";

    @UriParam(description = "The key that messages are published with, and that the queue is bound with.")
    private String routingKey = "";

    @UriParam(description = "The queue to declare and bind. A consumer's default is named after its policy.")
    private String queue = "";

    @UriParam(defaultValue = "true", description = "Whether a queue that Fuze declares survives a broker restart.")
    private boolean durable = true;

    @UriParam(description = "Whether a queue that Fuze declares belongs to this process, and ends with it.")
    private boolean exclusive;

    @UriParam(description = "Whether a queue that Fuze declares is deleted when its last consumer leaves.")
    private boolean autoDelete;

    @UriParam(label = "consumer", defaultValue = "250", description = "The most unacknowledged messages held at once.")
    private int prefetchCount = 250;

    @UriParam(label = "producer", description = "Lets the broker drop a message that reaches no queue.")
    private boolean allowUnroutable;

    FuzeRabbitMqEndpoint(String uri, FuzeRabbitMqComponent component, String exchange) {
        super(uri, component, Broker.RABBITMQ);
        this.component = component;
        this.exchange = exchange.equals(BrokerUris.DEFAULT_EXCHANGE) ? "" : exchange;
    }

    @Override
    protected String place() {
        if (exchange.isEmpty() && !queue.isEmpty()) {
            return "RabbitMQ queue " + queue;
        }
        return "RabbitMQ exchange " + (exchange.isEmpty() ? BrokerUris.DEFAULT_EXCHANGE : exchange)
                + (routingKey.isEmpty() ? "" : ", key " + routingKey)
                + (queue.isEmpty() ? "" : ", queue " + queue);
    }

    @Override
    protected Source openSource() throws InterruptedException {
        return new RabbitMqSource(this, bindingTo(consumedQueue()), consumedQueue());
    }

    @Override
    protected Sink newSink() {
        return new RabbitMqSink(this);
    }

    @Override
    protected long backlog() throws IOException, InterruptedException {
        try (var topology = new Topology(connections().shared())) {
            return topology.depth(consumedQueue());
        }
    }

    @Override
    protected void reach() throws IOException, InterruptedException {
        try (var topology = new Topology(connections().shared())) {
            topology.channel();
        }
    }

    /** Every call to the broker begins here, and one with a name that is too long would jam its channel. */
    Connections connections() {
        if (Stream.of(exchange, routingKey, queue).anyMatch(Binding::isTooLong)) {
            throw new Failure.Outage("a name or key is longer than " + Binding.LONGEST_NAME + " bytes");
        }
        return component.connections(connectionSettings());
    }

    Binding binding() {
        return bindingTo(queue);
    }

    private String consumedQueue() {
        return queue.isEmpty() ? Ids.fit(BrokerUris.ownName(getPolicy()) + "." + exchange) : queue;
    }

    private Binding bindingTo(String name) {
        return new Binding(
                new Binding.Exchange(exchange, exchangeType, true, false, Map.of()),
                routingKey,
                name.isEmpty() ? null : new Binding.Queue(name, durable, exclusive, autoDelete, Map.of()));
    }

    public void setExchangeType(String exchangeType) {
        this.exchangeType = UriText.decode(exchangeType);
    }

    public void setRoutingKey(String routingKey) {
        this.routingKey = UriText.decode(routingKey);
    }

    public void setQueue(String queue) {
        this.queue = UriText.decode(queue);
    }

    public void setDurable(boolean durable) {
        this.durable = durable;
    }

    public void setExclusive(boolean exclusive) {
        this.exclusive = exclusive;
    }

    public void setAutoDelete(boolean autoDelete) {
        this.autoDelete = autoDelete;
    }

    public int getPrefetchCount() {
        return prefetchCount;
    }

    public void setPrefetchCount(int prefetchCount) {
        this.prefetchCount = prefetchCount;
    }

    public boolean isAllowUnroutable() {
        return allowUnroutable;
    }

    public void setAllowUnroutable(boolean allowUnroutable) {
        this.allowUnroutable = allowUnroutable;
    }
}
