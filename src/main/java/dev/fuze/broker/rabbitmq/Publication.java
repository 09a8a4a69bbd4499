package dev.fuze.broker.rabbitmq;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import dev.fuze.broker.SendOptions;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Date;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A message as RabbitMQ gets it: the endpoint's settings, overridden by those of an {@code apoc.broker.send} call. */
record Publication(Envelope envelope, Binding binding, AMQP.BasicProperties properties) {

    private static final int PERSISTENT = 2;
    private static final int LARGEST_TABLE = 64 << 10;
    private static final Pattern EXCHANGE_TYPE = Pattern.compile("direct|topic|fanout|headers|system|x-.+");

    /** Throws {@link Failure.BadData} for an option that can never work. */
    static Publication of(Envelope envelope, Binding usual) {
        if (envelope.sendOptions().isEmpty()) {
            var plain = new AMQP.BasicProperties.Builder().deliveryMode(PERSISTENT);
            return new Publication(
                    envelope, usual, plain.messageId(envelope.id()).build());
        }
        var options = new SendOptions(envelope.sendOptions());
        String queueName = name(options, "queueName");
        var binding = new Binding(
                exchange(usual.exchange(), options.map("channelConfiguration")),
                requireNonNullElse(name(options, "routingKey"), usual.routingKey()),
                queueName == null || queueName.isEmpty()
                        ? usual.queue()
                        : queue(queueName, options.map("queueConfiguration")));
        return new Publication(envelope, binding, properties(envelope, options.map("amqpProperties")));
    }

    byte[] body() {
        return requireNonNullElse(envelope.body(), new byte[0]);
    }

    private static Binding.Exchange exchange(Binding.Exchange usual, SendOptions given) {
        String type = requireNonNullElse(name(given, "type"), usual.type());
        if (!EXCHANGE_TYPE.matcher(type).matches()) {
            throw SendOptions.bad("type", "must be direct, topic, fanout, headers or a plugin's x- type");
        }
        return new Binding.Exchange(
                usual.name(),
                type,
                given.flag("durable", true),
                given.flag("autoDelete", false),
                table(given, "arguments"));
    }

    private static Binding.Queue queue(String name, SendOptions given) {
        return new Binding.Queue(
                name,
                given.flag("durable", true),
                given.flag("exclusive", false),
                given.flag("autoDelete", false),
                table(given, "arguments"));
    }

    private static AMQP.BasicProperties properties(Envelope envelope, SendOptions given) {
        String expiration = name(given, "expiration");
        if (expiration != null && !expiration.matches("\\d{1,11}")) {
            throw SendOptions.bad("expiration", "must be a number of milliseconds");
        }
        Map<String, Object> headers = table(given, "headers");
        return new AMQP.BasicProperties.Builder()
                .deliveryMode(requireNonNullElse(given.number("deliveryMode", 1, PERSISTENT), PERSISTENT))
                .messageId(requireNonNullElse(name(given, "messageId"), envelope.id()))
                .contentType(name(given, "contentType"))
                .contentEncoding(name(given, "contentEncoding"))
                .headers(headers.isEmpty() ? null : headers)
                .priority(given.number("priority", 0, 255))
                .correlationId(name(given, "correlationId"))
                .replyTo(name(given, "replyTo"))
                .expiration(expiration)
                .timestamp(timestamp(given.text("timestamp")))
                .type(name(given, "type"))
                .userId(name(given, "userId"))
                .appId(name(given, "appId"))
                .clusterId(name(given, "clusterId"))
                .build();
    }

    @SuppressWarnings("JavaUtilDate") // the client's own type
    private static @Nullable Date timestamp(@Nullable String text) {
        if (text == null) {
            return null;
        }
        try {
            return text.matches("\\d{1,15}")
                    ? new Date(Long.parseLong(text))
                    : Date.from(OffsetDateTime.parse(text).toInstant());
        } catch (DateTimeParseException | IllegalArgumentException _) {
            throw SendOptions.bad("timestamp", "must be epoch milliseconds, or an ISO 8601 time with an offset");
        }
    }

    private static @Nullable String name(SendOptions given, String option) {
        String name = given.text(option);
        if (name != null && Binding.isTooLong(name)) {
            throw SendOptions.bad(option, "is longer than " + Binding.LONGEST_NAME + " bytes");
        }
        return name;
    }

    /** Encoded once beforehand, because a failure in the middle of a publish upsets the count of confirms. */
    private static Map<String, Object> table(SendOptions given, String option) {
        Map<String, Object> table = given.map(option).values();
        try {
            var carrier = new AMQP.BasicProperties.Builder().headers(table).build();
            if (carrier.toFrame(0, 0).size() > LARGEST_TABLE) {
                throw SendOptions.bad(option, "is larger than " + (LARGEST_TABLE >> 10) + " KiB");
            }
            return table;
        } catch (IOException | IllegalArgumentException e) {
            throw SendOptions.bad(option, "cannot be sent: " + e.getMessage());
        }
    }
}
