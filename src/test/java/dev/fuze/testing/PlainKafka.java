package dev.fuze.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Ids;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox.Received;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Kafka through its own clients. Callers close the ones that they ask for. */
public final class PlainKafka implements TestBroker.Plain {

    PlainKafka() {}

    public static Admin admin() {
        return Admin.create(with(Map.of()));
    }

    public static Producer<byte[], byte[]> producer(Map<String, Object> properties) {
        return new KafkaProducer<>(with(properties), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Creates a topic with a unique name. */
    public static BrokerEndpoint topic(int partitions, Map<String, String> configuration) {
        var topic = new NewTopic(TestBroker.uniqueName(), partitions, (short) 1).configs(configuration);
        try (Admin admin = admin()) {
            TestBroker.unchecked(admin.createTopics(List.of(topic)).all()::get);
        }
        return TestBroker.KAFKA.endpoint("topic", topic.name());
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("brokers", Servers.kafka().bootstrapServers());
    }

    @Override
    public BrokerEndpoint fresh() {
        return topic(1, Map.of());
    }

    @Override
    public void send(BrokerEndpoint endpoint, List<byte[]> bodies) throws ExecutionException, InterruptedException {
        try (var producer = producer(Map.of("max.in.flight.requests.per.connection", 1, "batch.size", 256 << 10))) {
            var answers = bodies.stream()
                    .map(body -> producer.send(new ProducerRecord<>(endpoint.topic(), body)))
                    .toList();
            for (var answer : answers) {
                answer.get();
            }
        }
    }

    @Override
    public Inbox listen(BrokerEndpoint endpoint) {
        var consumer = new KafkaConsumer<>(
                with(Map.of("auto.offset.reset", "earliest")),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        consumer.assign(consumer.partitionsFor(endpoint.topic()).stream()
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList());
        return new Inbox(
                () -> {
                    var messages = new ArrayList<Received>();
                    consumer.poll(Duration.ofMillis(50)).forEach(record -> messages.add(received(record)));
                    return messages;
                },
                () -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
    }

    private static Received received(ConsumerRecord<byte[], byte[]> record) {
        Header id = record.headers().lastHeader(Ids.HEADER);
        return new Received(
                id == null ? null : text(id.value()), text(record.key()), record.value(), record.partition());
    }

    private static @Nullable String text(byte @Nullable [] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    private static Map<String, Object> with(Map<String, Object> properties) {
        var all = new HashMap<>(properties);
        all.put("bootstrap.servers", Servers.kafka().bootstrapServers());
        all.put("enable.metrics.push", false);
        return all;
    }
}
