package dev.fuze.broker.kafka;

import static java.util.stream.Collectors.toMap;

import dev.fuze.message.Failure;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** One connection's topics and offsets, through an admin client that all its endpoints share. */
final class Cluster implements AutoCloseable {

    private static final int LOOKS_FOR_A_NEW_TOPIC = 40;
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

    private final ClientProperties properties;
    private final Admin admin;

    Cluster(ClientProperties properties) {
        this.properties = properties;
        this.admin = Admin.create(properties.admin());
    }

    ClientProperties properties() {
        return properties;
    }

    Optional<Topic> find(String name) throws InterruptedException {
        if (name.isEmpty()) {
            throw new Failure.Outage("no topic is named");
        }
        try {
            var found = await(admin.describeTopics(List.of(name)).allTopicNames()).values().stream();
            return found.findAny()
                    .map(topic ->
                            Topic.of(name, topic.topicId(), topic.partitions().size()));
        } catch (UnknownTopicOrPartitionException _) {
            return Optional.empty();
        }
    }

    /** A missing topic is created with the broker's defaults, and takes a moment to be known everywhere. */
    Topic ensure(String name) throws InterruptedException {
        Optional<Topic> topic = find(name);
        if (topic.isEmpty()) {
            create(name);
        }
        for (int look = 0; topic.isEmpty() && look < LOOKS_FOR_A_NEW_TOPIC; look++) {
            Thread.sleep(BETWEEN_LOOKS);
            topic = find(name);
        }
        return topic.orElseThrow(() -> new Failure.Outage("the topic is still being created"));
    }

    Map<TopicPartition, Long> offsets(Topic topic, OffsetSpec which) throws InterruptedException {
        var asked = topic.partitions().stream().collect(toMap(partition -> partition, _ -> which));
        var offsets = new HashMap<TopicPartition, Long>();
        await(admin.listOffsets(asked, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                        .all())
                .forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }

    long lag(Topic topic, String group) throws InterruptedException {
        var commits = await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        var firsts = offsets(topic, OffsetSpec.earliest());
        long lag = 0;
        for (var end : offsets(topic, OffsetSpec.latest()).entrySet()) {
            long committed = Commit.read(commits.get(end.getKey()), topic)
                    .map(Commit::offset)
                    .orElse(0L);
            lag += Math.max(0, end.getValue() - Math.max(committed, firsts.getOrDefault(end.getKey(), 0L)));
        }
        return lag;
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private void create(String name) throws InterruptedException {
        try {
            await(admin.createTopics(List.of(new NewTopic(name, Optional.empty(), Optional.empty())))
                    .all());
        } catch (TopicExistsException _) {
            // Someone else was quicker.
        } catch (KafkaException e) {
            throw new Failure.Outage("the topic cannot be created", e);
        }
    }

    private <T> T await(KafkaFuture<T> answer) throws InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw switch (e.getCause()) {
                case TimeoutException _ -> new Failure.Outage("no answer from " + properties.brokers());
                case KafkaException refusal -> refusal;
                case null, default -> new KafkaException(e);
            };
        }
    }
}
