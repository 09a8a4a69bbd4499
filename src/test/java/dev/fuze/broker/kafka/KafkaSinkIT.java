package dev.fuze.broker.kafka;

import static dev.fuze.broker.Rig.envelope;
import static dev.fuze.broker.Rig.envelopes;
import static dev.fuze.broker.Rig.numbers;
import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fuze.broker.BrokerUris;
import dev.fuze.broker.Rig;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Inbox.Received;
import dev.fuze.testing.PlainKafka;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class KafkaSinkIT {

    @AutoClose
    private final Rig rig = new Rig(KAFKA);

    @Test
    void shouldKeepTheOrderOfAKeylessStreamOnSixPartitions() throws Exception {
        BrokerEndpoint topic = PlainKafka.topic(6, Map.of());
        for (String change : List.of("create", "update", "delete")) {
            rig.send(rig.to(topic), List.of(envelope(change)));
        }
        rig.send(rig.to(topic), envelopes(numbers(2000)));

        try (Inbox inbox = KAFKA.listen(topic)) {
            assertThat(inbox.awaitBodies(2003)).startsWith("create", "update", "delete", "1");
            assertThat(inbox.bodies().subList(3, 2003)).isEqualTo(numbers(2000));
            assertThat(inbox.messages()).map(Received::key).containsOnlyNulls();
            assertThat(inbox.messages().stream().map(Received::partition).distinct())
                    .hasSize(1);
        }
    }

    @Test
    void shouldPassKeysAndTombstonesAndRejectWhatACompactedTopicRefuses() throws Exception {
        BrokerEndpoint topic = PlainKafka.topic(1, Map.of("cleanup.policy", "compact"));

        rig.send(rig.to(topic), List.of(keyed("7", "value"), envelope("keyless"), keyed("7", null)));

        try (Inbox inbox = KAFKA.listen(topic)) {
            assertThat(inbox.await(2))
                    .extracting(Received::key, Received::body)
                    .containsExactly(tuple("7", "value"), tuple("7", null));
        }
        assertThat(rig.quarantinedIds()).containsExactly("id-keyless");
    }

    @Test
    void shouldRejectOnlyWhatIsOverTheTopicsOwnLimit() throws Exception {
        BrokerEndpoint small = PlainKafka.topic(1, Map.of("max.message.bytes", "2000"));
        BrokerEndpoint large = PlainKafka.topic(1, Map.of("max.message.bytes", "9000000"));
        var batch = new ArrayList<>(envelopes(numbers(300)));
        batch.add(100, envelope("a".repeat(3000)));
        batch.add(200, envelope("b".repeat(5_000_000)));

        rig.send(rig.to(small), batch);
        rig.send(rig.to(large), batch);

        try (Inbox fromSmall = KAFKA.listen(small);
                Inbox fromLarge = KAFKA.listen(large)) {
            assertThat(fromSmall.awaitBodies(300)).isEqualTo(numbers(300));
            assertThat(fromLarge.await(302)).hasSize(302);
        }
        assertThat(rig.quarantinedIds()).containsExactly("id-" + "a".repeat(20), "id-" + "b".repeat(20));
    }

    @Test
    void shouldHonourTheKeyAndPartitionOfASendCall() throws Exception {
        BrokerEndpoint topic = PlainKafka.topic(3, Map.of());
        String lane = BrokerUris.lane(rig.settings, "kafka", Map.of("topic", topic.topic()), rig.policy);

        rig.send(
                lane,
                List.of(envelope("lost", Map.of("partition", 3L)), envelope("1", Map.of("key", "k", "partition", 1L))));

        try (Inbox inbox = KAFKA.listen(topic)) {
            assertThat(inbox.await(1))
                    .extracting(Received::key, Received::partition)
                    .containsExactly(tuple("k", 1));
        }
        assertThat(rig.quarantined)
                .singleElement()
                .satisfies(rejection -> assertThat(rejection.cause()).hasMessageContaining("from 0 to 2"));
    }

    @Test
    void shouldNameATopicThatCannotBeCreated() {
        String noName = BrokerUris.lane(rig.settings, "kafka", Map.of(), rig.policy);

        assertThatThrownBy(() -> rig.send(rig.to(KAFKA.endpoint("topic", "no spaces!")), List.of(envelope("1"))))
                .isInstanceOf(Failure.Outage.class)
                .hasMessageContaining("Kafka topic no spaces!");
        assertThatThrownBy(() -> rig.send(noName, List.of(envelope("1")))).hasMessageContaining("no topic is named");
        assertThat(rig.quarantined).isEmpty();
    }

    private static Envelope keyed(String key, String body) {
        byte[] bytes = body == null ? null : body.getBytes(UTF_8);
        return new Envelope("id", bytes, key.getBytes(UTF_8), "stream", null, Envelope.NO_RULE, Map.of());
    }
}
