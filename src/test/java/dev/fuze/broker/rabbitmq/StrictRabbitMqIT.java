package dev.fuze.broker.rabbitmq;

import static dev.fuze.broker.Rig.await;
import static dev.fuze.broker.Rig.bodies;
import static dev.fuze.broker.Rig.envelope;
import static dev.fuze.broker.Rig.envelopes;
import static dev.fuze.broker.Rig.numbers;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.broker.Rig;
import dev.fuze.devstack.RabbitMqServer;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Source;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** On a broker of its own, with limits that a test can reach. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StrictRabbitMqIT {

    @TempDir
    private static Path dir;

    private static RabbitMqServer server;

    private final String name = TestBroker.uniqueName();
    private final BrokerEndpoint endpoint = RABBITMQ.endpoint("exchange", name, "routingKey", "key", "queue", name);

    @AutoClose
    private final Rig rig = new Rig(new Properties(), Map.of("FUZE_CONNECTIONS_RABBITMQ_URI", server.uri() + "/"));

    @BeforeAll
    static void start() throws IOException {
        server = new RabbitMqServer(dir);
        startWith("{max_message_size, 100000}, {consumer_timeout, 1000}, {channel_tick_interval, 100}");
    }

    @AfterAll
    static void stop() {
        server.kill();
    }

    @Test
    void shouldRejectAMessageOverTheBrokersLimitAndSendItsNeighboursOnce() throws Exception {
        rig.send(rig.to(endpoint), List.of(envelope("1"), envelope("x".repeat(200_000)), envelope("2")));

        try (Source source = rig.open(rig.from(endpoint))) {
            assertThat(bodies(Rig.drain(source, 2))).isEqualTo(numbers(2));
        }
        assertThat(rig.quarantined).map(rejection -> rejection.cause().code()).containsExactly("Fuze.OverLimit");
    }

    @Test
    void shouldStartAgainInOrderAfterTheConsumerTimeout() throws Exception {
        rig.send(rig.to(endpoint), envelopes(numbers(6)));
        var taken = new CopyOnWriteArrayList<Envelope>();
        var first = new AtomicBoolean(true);

        rig.route(rig.from(endpoint) + "&batchSize=1", batch -> {
            taken.addAll(batch.envelopes());
            if (first.getAndSet(false)) {
                await().until(() -> rig.backlog() == 6);
            }
        });

        await().untilAsserted(() -> assertThat(bodies(taken)).containsExactly("1", "1", "2", "3", "4", "5", "6"));
    }

    /** One restart serves two cases, and leaves the broker with an alarm. */
    @Test
    @Order(Integer.MAX_VALUE)
    void shouldKeepMessagesOverARestartAndReportBlockedPublishing() throws Exception {
        rig.send(rig.to(endpoint), envelopes(numbers(5)));

        server.stop();
        assertThatThrownBy(() -> rig.send(rig.to(endpoint), List.of(envelope("6"))))
                .hasMessageContaining("cannot connect");
        List<Envelope> taken = rig.collect(rig.from(endpoint));
        startWith("{vm_memory_high_watermark, {absolute, 1}}");

        await().untilAsserted(() -> assertThat(bodies(taken)).isEqualTo(numbers(5)));
        assertThatThrownBy(() -> rig.send(rig.to(endpoint), List.of(envelope("6"))))
                .isInstanceOf(Failure.Outage.class)
                .hasMessageContaining("blocked publishing: low on memory");
    }

    private static void startWith(String terms) throws IOException {
        Files.writeString(dir.resolve("advanced.config"), "[{rabbit, [" + terms + "]}].\n");
        server.start();
    }
}
