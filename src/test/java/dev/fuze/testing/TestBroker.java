package dev.fuze.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Callable;

/**
 * The shared brokers as another program sees them: through the plain clients, and none of Fuze's. Each server starts
 * when it is first used.
 */
public enum TestBroker {
    KAFKA(new PlainKafka()),
    RABBITMQ(new PlainRabbitMq()),
    SQS(new PlainSqs());

    /** Any program's client for one broker. */
    interface Plain {
        Map<String, String> settings();

        BrokerEndpoint fresh() throws Exception;

        void send(BrokerEndpoint endpoint, List<byte[]> bodies) throws Exception;

        Inbox listen(BrokerEndpoint endpoint) throws Exception;
    }

    @SuppressWarnings("ImmutableEnumChecker") // the clients hold no state
    private final Plain plain;

    TestBroker(Plain plain) {
        this.plain = plain;
    }

    public static TestBroker of(BrokerEndpoint endpoint) {
        return valueOf(endpoint.broker().name());
    }

    /** A name that no other test uses, and that suits any topic, exchange, queue or bucket. */
    public static String uniqueName() {
        return "t" + UUID.randomUUID().toString().replace("-", "").substring(0, 16);
    }

    /** An endpoint from pairs of field and value. Nothing is created for it. */
    public BrokerEndpoint endpoint(Object... fields) {
        var json = new HashMap<Object, Object>(Map.of("broker", name()));
        for (int i = 0; i < fields.length; i += 2) {
            json.put(fields[i], fields[i + 1]);
        }
        return Json.MAPPER.convertValue(json, BrokerEndpoint.class);
    }

    /** The {@code fuze.connections.*} settings of this broker's default connection. */
    public Properties properties() {
        var properties = new Properties();
        String prefix = "fuze.connections." + name().toLowerCase(Locale.ROOT) + ".";
        plain.settings().forEach((option, value) -> properties.setProperty(prefix + option, value));
        return properties;
    }

    /** Creates a place that keeps order: a topic of one partition, a bound queue, or a FIFO queue with no bucket. */
    public BrokerEndpoint fresh() {
        return unchecked(plain::fresh);
    }

    public void send(BrokerEndpoint endpoint, String... bodies) {
        send(endpoint, List.of(bodies));
    }

    /** Returns once the broker has them all. They carry no id and no key. */
    public void send(BrokerEndpoint endpoint, List<String> bodies) {
        sendBytes(endpoint, bodies.stream().map(body -> body.getBytes(UTF_8)).toList());
    }

    public void sendBytes(BrokerEndpoint endpoint, List<byte[]> bodies) {
        unchecked(() -> {
            plain.send(endpoint, bodies);
            return endpoint;
        });
    }

    /** Collects a topic from its beginning, or empties a queue. Either must exist. */
    public Inbox listen(BrokerEndpoint endpoint) {
        return unchecked(() -> plain.listen(endpoint));
    }

    static <T> T unchecked(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
