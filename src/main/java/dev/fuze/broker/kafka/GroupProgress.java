package dev.fuze.broker.kafka;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;

/** Where one member of a consumer group begins in each partition, and how far it has come. */
final class GroupProgress implements ConsumerRebalanceListener {

    private final Consumer<?, ?> consumer;
    private final Topic topic;
    private final Map<TopicPartition, Long> start;
    private final Map<TopicPartition, Long> lastTaken = new HashMap<>();
    private final Map<TopicPartition, Long> uncommitted = new HashMap<>();

    /** A group with no offsets begins at {@code start}, or at the earliest where that has no entry. */
    GroupProgress(Consumer<?, ?> consumer, Topic topic, Map<TopicPartition, Long> start) {
        this.consumer = consumer;
        this.topic = topic;
        this.start = start;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        pinStart();
        var stored = consumer.committed(Set.copyOf(partitions));
        for (TopicPartition partition : partitions) {
            var commit = Commit.read(stored.get(partition), topic);
            lastTaken.put(partition, commit.map(Commit::previous).orElse(-1L));
            commit.ifPresentOrElse(
                    found -> consumer.seek(partition, found.offset()),
                    () -> consumer.seekToBeginning(List.of(partition)));
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        partitions.forEach(lastTaken::remove);
    }

    /** Notes a message as taken, and returns the offset of the one before it. */
    long take(TopicPartition partition, long offset) {
        uncommitted.put(partition, offset + 1);
        return Objects.requireNonNullElse(lastTaken.put(partition, offset), -1L);
    }

    /** Moves past transaction markers and aborted records, which would otherwise count as lag. */
    void skipTo(Map<TopicPartition, OffsetAndMetadata> next) {
        next.forEach((partition, place) -> uncommitted.put(partition, place.offset()));
    }

    void commit() {
        var commits = new HashMap<TopicPartition, OffsetAndMetadata>();
        uncommitted.forEach((partition, offset) ->
                commits.put(partition, new Commit(offset, lastTaken.getOrDefault(partition, -1L)).write(topic)));
        while (!uncommitted.isEmpty()) {
            try {
                consumer.commitSync(commits);
                uncommitted.clear();
            } catch (WakeupException _) {
                // It was meant for a poll; the batch in flight is still committed.
            }
        }
    }

    /** Committed before anything is read, so that a failure does not move the start to a later end. */
    private void pinStart() {
        if (!start.isEmpty()
                && consumer.committed(start.keySet()).values().stream().allMatch(Objects::isNull)) {
            uncommitted.putAll(start);
            commit();
        }
    }
}
