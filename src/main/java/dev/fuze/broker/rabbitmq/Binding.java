package dev.fuze.broker.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way from an exchange to a queue, and how to declare each of them if it is missing. */
record Binding(
        Exchange exchange, String routingKey, @Nullable Queue queue) {

    /** An exchange of this type belongs to the broker or its operator, and is never declared. */
    static final String SYSTEM = "system";

    static final int LONGEST_NAME = 255;

    record Exchange(String name, String type, boolean durable, boolean autoDelete, Map<String, Object> arguments) {

        boolean isDefault() {
            return name.isEmpty();
        }
    }

    record Queue(String name, boolean durable, boolean exclusive, boolean autoDelete, Map<String, Object> arguments) {}

    Binding {
        if (exchange.isDefault() && queue != null) {
            routingKey = queue.name();
        }
    }

    static boolean isTooLong(String name) {
        return name.getBytes(UTF_8).length > LONGEST_NAME;
    }

    boolean isExclusive() {
        return queue != null && queue.exclusive();
    }
}
