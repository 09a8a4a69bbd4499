package dev.fuze.broker;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Ids;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Broker;
import dev.fuze.policy.BrokerEndpoint;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Camel URIs of a policy's broker endpoints. A policy is named like {@code default/orders}. */
public final class BrokerUris {

    /** RabbitMQ's own name for the nameless exchange that routes by queue name. */
    public static final String DEFAULT_EXCHANGE = "amq.default";

    private static final Pattern UNAMBIGUOUS_WITH_DOTS = Pattern.compile("[^./]*(/[^/]*)?");

    private BrokerUris() {}

    public static String source(BrokerEndpoint endpoint, String policy) {
        EndpointUri uri = address(endpoint, policy);
        return switch (endpoint.broker()) {
            case KAFKA ->
                uri.with("groupId", endpoint.groupId())
                        .with("startPosition", endpoint.startPosition())
                        .text();
            case RABBITMQ -> uri.with("prefetchCount", endpoint.prefetchCount()).text();
            case SQS -> uri.text();
        };
    }

    public static String destination(BrokerEndpoint endpoint, String policy) {
        return address(endpoint, policy)
                .with("allowUnroutable", endpoint.broker() == Broker.RABBITMQ ? endpoint.allowUnroutable() : null)
                .text();
    }

    /**
     * Where an {@code apoc.broker.send} call goes: one URI for each topic, exchange or SQS queue. An unknown connection
     * or a bad name shows as an outage of that lane.
     */
    public static String lane(
            Settings settings, String connection, Map<String, Object> sendConfiguration, String policy) {
        Broker broker = brokerOf(new ConnectionSettings(settings, connection), sendConfiguration);
        String field = switch (broker) {
            case KAFKA -> "topic";
            case RABBITMQ -> "exchangeName";
            case SQS -> "queueName";
        };
        return base(broker, Objects.toString(sendConfiguration.get(field), ""), connection, policy)
                .text();
    }

    /** The name of a policy's own consumer group or queue. No two policies share one. */
    public static String ownName(String policy) {
        String name = "fuze." + policy.replace('/', '.');
        return UNAMBIGUOUS_WITH_DOTS.matcher(policy).matches() ? name : name + "." + Ids.digest(policy);
    }

    private static Broker brokerOf(ConnectionSettings connection, Map<String, Object> sendConfiguration) {
        if (connection.find("brokers").isPresent()) {
            return Broker.KAFKA;
        }
        if (connection.find("uri").isPresent()) {
            return Broker.RABBITMQ;
        }
        return Arrays.stream(Broker.values())
                .filter(broker -> broker.defaultConnection().equals(connection.name()))
                .findAny()
                .orElseGet(() -> brokerThatTakes(sendConfiguration));
    }

    private static Broker brokerThatTakes(Map<String, Object> sendConfiguration) {
        if (sendConfiguration.containsKey("exchangeName") || sendConfiguration.containsKey("routingKey")) {
            return Broker.RABBITMQ;
        }
        return sendConfiguration.containsKey("queueName") ? Broker.SQS : Broker.KAFKA;
    }

    private static EndpointUri address(BrokerEndpoint endpoint, String policy) {
        String connection = endpoint.connectionName();
        return switch (endpoint.broker()) {
            case KAFKA -> base(Broker.KAFKA, endpoint.topic(), connection, policy);
            case RABBITMQ ->
                base(Broker.RABBITMQ, endpoint.exchange(), connection, policy)
                        .with("exchangeType", endpoint.exchangeType())
                        .with("routingKey", endpoint.routingKey())
                        .with("queue", endpoint.queue())
                        .with("durable", endpoint.durable())
                        .with("exclusive", endpoint.exclusive())
                        .with("autoDelete", endpoint.autoDelete());
            case SQS ->
                base(Broker.SQS, endpoint.queue(), connection, policy)
                        .with("region", endpoint.region())
                        .with("bucket", endpoint.bucket());
        };
    }

    private static EndpointUri base(Broker broker, @Nullable String name, String connection, String policy) {
        String path = requireNonNullElse(name, "");
        return EndpointUri.of(
                        "fuze-" + broker.defaultConnection(),
                        broker == Broker.RABBITMQ && path.isEmpty() ? DEFAULT_EXCHANGE : path)
                .with("connection", connection.equals(broker.defaultConnection()) ? null : connection)
                .with("policy", policy);
    }
}
