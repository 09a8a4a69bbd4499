package dev.fuze.broker;

import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static dev.fuze.testing.TestBroker.SQS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.broker.kafka.FuzeKafkaEndpoint;
import dev.fuze.message.Failure;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;

class BrokerUrisTest {

    private final Rig rig = new Rig(new Properties(), Map.of());

    @AfterProperty
    void stop() {
        rig.close();
    }

    @Provide
    Arbitrary<String> awkward() {
        var pieces = Arbitraries.of(
                "#",
                "#bean:x",
                "*",
                "a",
                "B.c",
                "+",
                " ",
                "%",
                "%20",
                "&",
                "?",
                "=",
                "(",
                ")",
                "{",
                "}",
                "{{x}}",
                "${x}",
                "$simple{x}",
                "RAW(",
                "RAW{",
                "base64:",
                "/",
                "//",
                ":",
                "@",
                ",",
                ";",
                "'",
                "\"",
                "[",
                "]",
                "<",
                "|",
                "\\",
                "\n",
                "é",
                "😀",
                "null",
                "true",
                "password",
                "$",
                "!",
                "~",
                "^",
                "`",
                "-",
                ".");
        return pieces.list().ofMinSize(1).ofMaxSize(5).map(parts -> String.join("", parts));
    }

    @Property(tries = 1500, seed = "20270105")
    void shouldCarryAnyTextIntact(@ForAll("awkward") String first, @ForAll("awkward") String second) {
        var rabbit = RABBITMQ.endpoint("exchange", first, "routingKey", second, "queue", first, "connection", second);
        ConnectedEndpoint endpoint = rig.endpoint(BrokerUris.destination(rabbit, first));
        assertThat(endpoint.describe())
                .isEqualTo("RabbitMQ exchange %1$s, key %2$s, queue %1$s on connection %2$s".formatted(first, second));
        assertThat(endpoint.getPolicy()).isEqualTo(first);

        var kafka = (FuzeKafkaEndpoint) rig.endpoint(rig.from(KAFKA.endpoint("topic", second, "groupId", first)));
        assertThat(List.of(kafka.getTopic(), kafka.getGroupId())).containsExactly(second, first);
    }

    @Example
    void shouldGiveEachPolicyAGroupOfItsOwn() {
        assertThat(BrokerUris.ownName("default/orders")).isEqualTo("fuze.default.orders");
        assertThat(BrokerUris.ownName("a.b/c")).isNotEqualTo(BrokerUris.ownName("a/b.c"));
    }

    @Example
    void shouldGiveOneLaneToEachTopicExchangeOrQueue() {
        assertThat(lane("kafka", Map.of("topic", "t", "key", "1")))
                .isEqualTo(lane("kafka", Map.of("topic", "t", "partition", 2)))
                .isNotEqualTo(lane("kafka", Map.of("topic", "u")));
        assertThat(lane("rabbitmq", Map.of("exchangeName", "x", "routingKey", "a")))
                .isEqualTo(lane("rabbitmq", Map.of("exchangeName", "x", "routingKey", "b", "queueName", "q")));
        assertThat(lane("sqs", Map.of("queueName", "q"))).startsWith("fuze-sqs:q?");
    }

    @Example
    void shouldKeepALaneWhenItsConnectionIsAdded() {
        Map<String, Map<String, Object>> calls = Map.of(
                "brokers", Map.of("topic", "t"),
                "uri", Map.of("exchangeName", "x", "queueName", "q"),
                "region", Map.of("queueName", "q"));
        calls.forEach((setting, call) -> {
            String before = lane("new-" + setting, call);
            assertThatThrownBy(() -> rig.send(before, List.of(Rig.envelope("1"))))
                    .isInstanceOf(Failure.Outage.class)
                    .hasMessageContaining("fuze.connections.new-" + setting + "." + setting);

            rig.settings.put("fuze.connections.new-" + setting + "." + setting, "anything");
            assertThat(lane("new-" + setting, call)).isEqualTo(before);
        });
    }

    @Example
    void shouldStartRoutesWhoseSettingsAreMissing() throws Exception {
        rig.collect(rig.from(KAFKA.endpoint("topic", "t")));
        rig.collect(rig.from(RABBITMQ.endpoint("queue", "q")));
        rig.collect(rig.from(SQS.endpoint("queue", "q", "region", "us-west-2")));

        Rig.await()
                .untilAsserted(() -> assertThat(rig.activity().troubles().values())
                        .containsExactlyInAnyOrder(
                                "Kafka topic t: the setting fuze.connections.kafka.brokers is missing",
                                "RabbitMQ queue q: the setting fuze.connections.rabbitmq.uri is missing",
                                "SQS queue q in us-west-2: the setting fuze.connections.sqs.region or"
                                        + " fuze.connections.sqs.endpoint is missing"));
    }

    private String lane(String connection, Map<String, Object> call) {
        return BrokerUris.lane(rig.settings, connection, call, rig.policy);
    }
}
