package dev.fuze.broker.rabbitmq;

import static dev.fuze.broker.Rig.await;
import static dev.fuze.broker.Rig.bodies;
import static dev.fuze.broker.Rig.envelope;
import static dev.fuze.broker.Rig.envelopes;
import static dev.fuze.broker.Rig.numbers;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import dev.fuze.broker.BrokerUris;
import dev.fuze.broker.Rig;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Source;
import dev.fuze.pipeline.Unroutable;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.PlainRabbitMq;
import dev.fuze.testing.TestBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RabbitMqIT {

    @AutoClose
    private final Rig rig = new Rig(RABBITMQ);

    @AutoClose
    private final Connection connection = PlainRabbitMq.connect();

    private final String name = TestBroker.uniqueName();
    private final BrokerEndpoint endpoint = RABBITMQ.endpoint("exchange", name, "routingKey", "key", "queue", name);
    private Channel channel;

    @BeforeEach
    void openChannel() throws IOException {
        channel = connection.createChannel();
    }

    @Test
    void shouldReturnWhatNoQueueTookUnlessThatIsAllowed() throws Exception {
        rig.declare(rig.to(endpoint));
        Envelope stray = envelope("stray", Map.of("routingKey", "unbound"));
        List<Envelope> batch = List.of(envelope("1"), stray, envelope("2"));

        assertThatThrownBy(() -> rig.send(rig.to(RABBITMQ.endpoint("exchange", name, "routingKey", "key")), batch))
                .isInstanceOfSatisfying(
                        Unroutable.class, e -> assertThat(e.returned()).containsExactly(stray))
                .hasMessageContainingAll(name, "unbound");
        rig.send(rig.to(RABBITMQ.endpoint("exchange", name, "allowUnroutable", true)), List.of(stray));

        assertThat(channel.messageCount(name)).isEqualTo(2);
    }

    @Test
    void shouldDeclareAgainWhatWasDeleted() throws Exception {
        rig.send(rig.to(endpoint), List.of(envelope("gone with its queue")));

        channel.queueBind(channel.queueDeclare().getQueue(), name, "#");
        channel.queueDelete(name);
        rig.send(rig.to(endpoint), List.of(envelope("1")));
        channel.exchangeDelete(name);
        rig.send(rig.to(endpoint), List.of(envelope("2")));
        channel.queueUnbind(name, name, "key");
        rig.send(rig.to(endpoint), List.of(envelope("3")));

        try (Inbox inbox = RABBITMQ.listen(endpoint)) {
            assertThat(inbox.awaitBodies(3)).isEqualTo(numbers(3));
        }
    }

    @Test
    void shouldUseAnExistingExchangeAndQuorumQueueAsTheyAre() throws Exception {
        channel.exchangeDeclare(name, "fanout");
        channel.queueDeclare(name, true, false, false, Map.of("x-queue-type", "quorum", "x-dead-letter-exchange", "d"));

        rig.send(rig.to(endpoint), envelopes(numbers(600)));

        try (Source source = rig.open(rig.from(endpoint))) {
            assertThat(bodies(Rig.drain(source, 600))).isEqualTo(numbers(600));
        }
    }

    @Test
    void shouldGoOnAfterItsQueueIsDeleted() throws Exception {
        BrokerEndpoint queueOnly = RABBITMQ.endpoint("queue", name);
        List<Envelope> taken = rig.collect(rig.from(queueOnly));
        rig.send(rig.to(queueOnly), List.of(envelope("1")));
        await().until(() -> taken.size() == 1);

        channel.queueDelete(name);
        rig.send(rig.to(queueOnly), envelopes(List.of("2", "3")));

        await().untilAsserted(() -> assertThat(bodies(taken)).isEqualTo(numbers(3)));
    }

    @Test
    void shouldKeepAnExclusiveQueueWhileItsConsumerIsReplaced() throws Exception {
        BrokerEndpoint exclusive = RABBITMQ.endpoint("exchange", name, "queue", name, "exclusive", true);
        rig.send(rig.to(exclusive), envelopes(numbers(3)));
        try (Source source = rig.open(rig.from(exclusive))) {
            Rig.next(source);
        }

        try (Source source = rig.open(rig.from(exclusive))) {
            assertThat(bodies(Rig.drain(source, 3))).isEqualTo(numbers(3));
        }
        assertThatThrownBy(() -> channel.queueDeclarePassive(name)).hasStackTraceContaining("RESOURCE_LOCKED");
    }

    @Test
    void shouldHonourPrefetchCountDurableAndAutoDelete() throws Exception {
        var fleeting = RABBITMQ.endpoint("queue", name, "prefetchCount", 2, "durable", false, "autoDelete", true);
        rig.send(rig.to(fleeting), envelopes(numbers(5)));

        try (Source source = rig.open(rig.from(fleeting))) {
            Rig.next(source);

            // A declaration that differs from the queue would be refused.
            assertThat(channel.queueDeclare(name, false, false, true, Map.of()).getMessageCount())
                    .isEqualTo(3);
        }
    }

    @Test
    void shouldTreatAFullQueueAndAMissingSystemExchangeAsOutages() throws Exception {
        channel.queueDeclare(name, true, false, false, Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        String system = rig.to(RABBITMQ.endpoint("exchange", name, "exchangeType", "system", "queue", name));

        assertThatThrownBy(() -> rig.send(system, List.of(envelope("1"))))
                .isInstanceOf(Failure.Outage.class)
                .hasMessageContaining("there is no exchange " + name);
        assertThatThrownBy(() -> rig.send(rig.to(endpoint), envelopes(numbers(5))))
                .isInstanceOf(Failure.Outage.class)
                .hasMessageContaining("full");
        assertThat(rig.quarantined).isEmpty();
    }

    @Test
    void shouldGetABatchThroughAQueueThatIsSmallerThanIt() throws Exception {
        channel.queueDeclare(name, true, false, false, Map.of("x-max-length", 20, "x-overflow", "reject-publish"));
        List<Envelope> taken = rig.collect(rig.from(endpoint) + "&batchSize=1");

        rig.send(rig.to(endpoint), envelopes(numbers(500)));

        await().untilAsserted(() -> assertThat(bodies(taken)).containsSubsequence(numbers(500)));
    }

    @Test
    void shouldHonourASendCallAndRejectOptionsThatCanNeverWork() throws Exception {
        Map<String, Object> call = Map.of(
                "exchangeName",
                name,
                "routingKey",
                "k",
                "queueName",
                name,
                "channelConfiguration",
                Map.of("type", "direct"),
                "queueConfiguration",
                Map.of("arguments", Map.of("x-max-priority", 5L)),
                "amqpProperties",
                Map.of("contentType", "a/b", "priority", 3L, "headers", Map.of("h", List.of(1L))));
        Map<String, Object> badQueue =
                Map.of("queueName", name + "2", "queueConfiguration", Map.of("arguments", Map.of("x-expires", -1L)));

        rig.send(
                BrokerUris.lane(rig.settings, "rabbitmq", call, rig.policy),
                List.of(
                        envelope("1", call),
                        envelope("type", Map.of("channelConfiguration", Map.of("type", "round"))),
                        envelope("key", Map.of("routingKey", "k".repeat(256))),
                        envelope("queue", badQueue),
                        envelope("user", Map.of("routingKey", "k", "amqpProperties", Map.of("userId", "other"))),
                        envelope("2", call)));

        assertThat(rig.quarantinedIds()).containsExactly("id-type", "id-key", "id-queue", "id-user");
        channel.exchangeDeclare(name, "direct", true);
        assertThat(channel.queueDeclare(name, true, false, false, Map.of("x-max-priority", 5L))
                        .getMessageCount())
                .isEqualTo(2);
        AMQP.BasicProperties got = channel.basicGet(name, true).getProps();
        assertThat(List.of(got.getMessageId(), got.getContentType(), got.getPriority(), got.getHeaders()))
                .containsExactly("id-1", "a/b", 3, Map.of("h", List.of(1L)));
    }
}
