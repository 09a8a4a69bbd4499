package dev.fuze.broker.kafka;

import static dev.fuze.broker.Rig.await;
import static dev.fuze.broker.Rig.bodies;
import static dev.fuze.broker.Rig.numbers;
import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fuze.broker.Rig;
import dev.fuze.message.Envelope;
import dev.fuze.message.Position;
import dev.fuze.pipeline.Source;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.PlainKafka;
import dev.fuze.testing.TestBroker;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class KafkaSourceIT {

    @AutoClose
    private final Rig rig = new Rig(KAFKA);

    @Test
    void shouldCommitEveryPartitionWithSeveralConsumers() throws Exception {
        BrokerEndpoint topic = PlainKafka.topic(6, Map.of());
        try (var producer = PlainKafka.producer(Map.of())) {
            for (String number : numbers(60)) {
                int partition = Integer.parseInt(number) % 6;
                producer.send(new ProducerRecord<>(topic.topic(), partition, null, number.getBytes(UTF_8)));
            }
        }

        List<Envelope> taken = rig.collect(rig.from(topic) + "&consumers=2");

        await().ignoreExceptions().until(() -> rig.backlog() == 0);
        assertThat(bodies(taken)).containsExactlyInAnyOrderElementsOf(numbers(60));
        assertThat(taken.stream().map(Envelope::stream).distinct()).hasSize(6);
    }

    @Test
    void shouldSkipAbortedRecordsAndLinkPositionsAcrossGapsAndRestarts() throws Exception {
        BrokerEndpoint topic = KAFKA.fresh();
        try (var producer = PlainKafka.producer(Map.of("transactional.id", TestBroker.uniqueName()))) {
            producer.initTransactions();
            for (String body : List.of("first", "aborted", "second")) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(topic.topic(), body.getBytes(UTF_8)))
                        .get();
                Runnable end = body.equals("aborted") ? producer::abortTransaction : producer::commitTransaction;
                end.run();
            }
        }
        List<Envelope> before;
        try (Source source = rig.open(rig.from(topic))) {
            before = Rig.drain(source, 2);
        }
        KAFKA.send(topic, "third");

        List<Envelope> after = rig.collect(rig.from(topic));

        await().until(() -> !after.isEmpty());
        assertThat(bodies(before)).containsExactly("first", "second");
        assertThat(before)
                .map(Envelope::position)
                .extracting(Position::offset, Position::previous)
                .containsExactly(tuple(0L, -1L), tuple(4L, 0L));
        assertThat(after)
                .map(Envelope::position)
                .extracting(Position::offset, Position::previous, Position::end)
                .containsExactly(tuple(6L, 4L, 7L));
    }

    @Test
    void shouldPinTheLatestStartBeforeTheFirstCommit() throws Exception {
        BrokerEndpoint topic = KAFKA.fresh();
        KAFKA.send(topic, "old");
        String uri = rig.from(KAFKA.endpoint("topic", topic.topic(), "startPosition", "LATEST", "groupId", rig.policy));
        try (Source source = rig.open(uri)) {
            KAFKA.send(topic, "new");
            Rig.next(source);
        }

        try (var restarted = new Rig(KAFKA);
                Source source = restarted.open(uri)) {
            List<Envelope> taken = Rig.drain(source, 1);

            assertThat(bodies(taken)).containsExactly("new");
            assertThat(taken.getFirst().position().previous()).isEqualTo(-1);
        }
    }

    @Test
    void shouldReadARecreatedTopicFromItsBeginning() throws Exception {
        BrokerEndpoint topic = KAFKA.fresh();
        KAFKA.send(topic, "a", "b", "c");
        var recreated = new CountDownLatch(1);
        var taken = new CopyOnWriteArrayList<Envelope>();
        rig.route(rig.from(topic), batch -> {
            taken.addAll(batch.envelopes());
            recreated.await();
        });
        await().until(() -> taken.size() == 3);

        try (var admin = PlainKafka.admin()) {
            admin.deleteTopics(List.of(topic.topic())).all().get();
            admin.createTopics(List.of(new NewTopic(topic.topic(), 1, (short) 1)))
                    .all()
                    .get();
        }
        KAFKA.send(topic, numbers(5));
        recreated.countDown();

        await().until(() -> taken.size() >= 8);
        assertThat(bodies(taken)).containsExactly("a", "b", "c", "1", "2", "3", "4", "5");
        assertThat(taken).map(Envelope::id).doesNotHaveDuplicates();
        assertThat(taken.get(3).position().epoch())
                .isNotEqualTo(taken.get(0).position().epoch());
    }

    @Test
    void shouldEndABatchAtTheByteLimitHoweverWellItWasCompressed() throws Exception {
        BrokerEndpoint topic = KAFKA.fresh();
        try (var producer = PlainKafka.producer(Map.of("compression.type", "gzip"))) {
            for (int i = 0; i < 12; i++) {
                producer.send(new ProducerRecord<>(topic.topic(), new byte[1_000_000]));
            }
        }

        try (Source source = rig.open(rig.from(topic))) {
            assertThat(Rig.drain(source, 1)).hasSize(5);
        }
        try (Source source = rig.open(rig.from(topic))) {
            assertThat(Rig.next(source).envelopes().getFirst().position().offset())
                    .isEqualTo(5);
        }
    }
}
