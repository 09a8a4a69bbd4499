package dev.fuze.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A topic, exchange or queue. The fields up to {@code bucket} are GraphGrid's and are always shown; Fuze's own are
 * shown when they are set.
 *
 * @param connection names the {@code fuze.connections.*} settings to use
 * @param groupId the Kafka consumer group; by default one for each policy
 * @param startPosition where a new Kafka consumer group begins
 * @param allowUnroutable lets RabbitMQ drop a message that reaches no queue
 */
public record BrokerEndpoint(
        Broker broker,
        @Nullable String topic,
        @Nullable String exchange,
        String exchangeType,
        @Nullable String routingKey,
        Boolean durable,
        Boolean exclusive,
        Boolean autoDelete,
        Integer prefetchCount,
        @Nullable String queue,
        @Nullable String region,
        @Nullable String bucket,
        @JsonInclude(Include.NON_NULL) @Nullable String connection,
        @JsonInclude(Include.NON_NULL) @Nullable String groupId,
        @JsonInclude(Include.NON_NULL) @Nullable StartPosition startPosition,
        @JsonInclude(Include.NON_NULL) @Nullable Boolean allowUnroutable)
        implements Checked {

    public static final Pattern TOPIC = Pattern.compile("(?!\\.{1,2}$)[A-Za-z0-9._-]{1,249}");
    private static final Pattern SQS_QUEUE = Pattern.compile("[A-Za-z0-9_-]{1,80}(\\.fifo)?");
    private static final List<String> EXCHANGE_TYPES = List.of("direct", "topic", "fanout", "headers", "system");
    private static final int LONGEST_AMQP_NAME = 255;

    /** Where a Kafka consumer group with no committed offset begins. */
    public enum StartPosition {
        EARLIEST,
        LATEST
    }

    public BrokerEndpoint {
        exchangeType = requireNonNullElse(exchangeType, "topic");
        durable = requireNonNullElse(durable, true);
        exclusive = requireNonNullElse(exclusive, false);
        autoDelete = requireNonNullElse(autoDelete, false);
        prefetchCount = requireNonNullElse(prefetchCount, 250);
    }

    public String connectionName() {
        return requireNonNullElse(connection, broker.defaultConnection());
    }

    /** Where a message sent here goes, in words. Endpoints that differ only in how they get there share it. */
    public String address() {
        String place = switch (broker) {
            case KAFKA -> "topic " + topic;
            case RABBITMQ -> exchange == null ? "queue " + queue : "exchange " + exchange + " key " + routingKey;
            case SQS -> "queue " + queue + (region == null ? "" : " in " + region);
        };
        return connectionName() + " " + place;
    }

    /** Whether what is sent here arrives at that source. */
    public boolean feeds(BrokerEndpoint source) {
        boolean sameQueue = broker == Broker.RABBITMQ && queue != null && queue.equals(source.queue);
        return address().equals(source.address())
                || (sameQueue && connectionName().equals(source.connectionName()));
    }

    @Override
    public void check(Problems problems) {
        switch (broker) {
            case KAFKA ->
                problems.unless(
                        topic != null && TOPIC.matcher(topic).matches(),
                        "topic",
                        "is required for Kafka: up to 249 letters, digits, dots, dashes and underscores");
            case SQS ->
                problems.unless(
                        queue != null && SQS_QUEUE.matcher(queue).matches(),
                        "queue",
                        "is required for SQS: up to 80 letters, digits, dashes and underscores, and .fifo for a FIFO queue");
            case RABBITMQ -> checkRabbitMq(problems);
        }
        problems.unless(
                connectionName().matches("[A-Za-z0-9_-]+"),
                "connection",
                "must be the name in a fuze.connections.<name> setting");
        problems.unless(groupId == null || broker == Broker.KAFKA, "groupId", "is for Kafka only");
        problems.unless(startPosition == null || broker == Broker.KAFKA, "startPosition", "is for Kafka only");
        problems.unless(
                allowUnroutable == null || broker == Broker.RABBITMQ, "allowUnroutable", "is for RabbitMQ only");
    }

    public void checkAsSource(Problems problems) {
        if (broker == Broker.RABBITMQ) {
            problems.requireText(queue, "queue", "is required to listen on RabbitMQ");
        }
    }

    static void checkSources(@Nullable List<BrokerEndpoint> sources, Problems problems) {
        for (int i = 0; sources != null && i < sources.size(); i++) {
            sources.get(i).checkAsSource(problems.at("[" + i + "]"));
        }
    }

    private void checkRabbitMq(Problems problems) {
        if (queue == null || queue.isBlank()) {
            problems.requireText(exchange, "exchange", "is required for RabbitMQ, unless there is a queue");
        }
        problems.unless(
                EXCHANGE_TYPES.contains(exchangeType) || exchangeType.startsWith("x-"),
                "exchangeType",
                "must be one of " + String.join(", ", EXCHANGE_TYPES) + ", or a plugin's type that starts with x-");
        problems.unless(prefetchCount >= 1 && prefetchCount <= 65_535, "prefetchCount", "must be from 1 to 65535");
        checkLength(problems, "exchange", exchange);
        checkLength(problems, "routingKey", routingKey);
        checkLength(problems, "queue", queue);
    }

    private static void checkLength(Problems problems, String field, @Nullable String name) {
        problems.unless(
                name == null || name.getBytes(UTF_8).length <= LONGEST_AMQP_NAME, field, "is longer than 255 bytes");
    }
}
