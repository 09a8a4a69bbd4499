package dev.fuze.broker;

import static dev.fuze.broker.Rig.await;
import static dev.fuze.broker.Rig.bodies;
import static dev.fuze.broker.Rig.envelope;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fuze.devstack.Server;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.PlainSqs;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Cases that take a timeout's length, so the brokers go through them side by side. */
class LongWaitsIT {

    @AutoClose
    private final Rig rig = new Rig(allBrokers(), Map.of());

    @Test
    void shouldHaveOneEffectWhenAStepOutlastsTheVisibilityOrSessionTimeout() throws Exception {
        BrokerEndpoint topic = TestBroker.KAFKA.fresh();
        BrokerEndpoint queue =
                PlainSqs.queue(TestBroker.uniqueName(), Map.of(QueueAttributeName.VISIBILITY_TIMEOUT, "2"));
        TestBroker.KAFKA.send(topic, "kafka");
        TestBroker.SQS.send(queue, "sqs");
        var effects = new CopyOnWriteArrayList<Envelope>();
        Rig.Step slow = batch -> {
            effects.addAll(batch.envelopes());
            Thread.sleep(Duration.ofSeconds(7));
        };

        try (var second = new Rig(TestBroker.SQS)) {
            rig.route(rig.from(topic), slow);
            rig.route(rig.from(queue) + "&visibilityTimeout=2", slow);
            second.route(second.from(queue) + "&visibilityTimeout=2", slow);

            await().pollInterval(Duration.ofMillis(250)).ignoreExceptions().until(() -> rig.backlog() == 0);
        }
        assertThat(bodies(effects)).containsExactlyInAnyOrder("kafka", "sqs");
    }

    @Test
    void shouldGiveUpOnAFrozenBrokerAndGoOnOnceItThaws() throws Exception {
        List<BrokerEndpoint> endpoints =
                Arrays.stream(TestBroker.values()).map(TestBroker::fresh).toList();
        for (BrokerEndpoint endpoint : endpoints) {
            rig.send(rig.to(endpoint), List.of(envelope("1")));
        }
        List<Server> servers = List.of(Servers.kafka(), Servers.rabbitmq(), Servers.sqs());

        servers.forEach(Server::freeze);
        try {
            var sends = endpoints.stream()
                    .map(endpoint -> aside(() -> catchThrowable(() -> rig.send(rig.to(endpoint), second()))));
            var probes =
                    rig.activity().probes().values().stream().map(probe -> aside(() -> catchThrowable(probe::backlog)));

            assertThat(Stream.concat(sends, probes).toList())
                    .hasSize(6)
                    .allSatisfy(failure -> assertThat(failure)
                            .succeedsWithin(Duration.ofSeconds(20))
                            .isInstanceOf(Failure.Outage.class));
        } finally {
            servers.forEach(Server::thaw);
        }

        for (BrokerEndpoint endpoint : endpoints) {
            await().ignoreExceptions().untilAsserted(() -> rig.send(rig.to(endpoint), second()));
            try (Inbox inbox = TestBroker.of(endpoint).listen(endpoint)) {
                assertThat(inbox.awaitBodies(2)).startsWith("1", "2");
            }
        }
        assertThat(rig.activity().troubles()).isEmpty();
    }

    private static List<Envelope> second() {
        return List.of(envelope("2"));
    }

    private static CompletableFuture<Throwable> aside(Supplier<Throwable> work) {
        return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
    }

    private static Properties allBrokers() {
        var properties = new Properties();
        Arrays.stream(TestBroker.values()).map(TestBroker::properties).forEach(properties::putAll);
        return properties;
    }
}
