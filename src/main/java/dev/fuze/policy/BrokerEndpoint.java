package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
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
        @JsonInclude(Include.NON_NULL) @Nullable Boolean allowUnroutable) {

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
}
