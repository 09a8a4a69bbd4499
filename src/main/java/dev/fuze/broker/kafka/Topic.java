package dev.fuze.broker.kafka;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * A topic as the cluster has it now.
 *
 * @param epoch changes when the topic is recreated
 */
record Topic(String name, String epoch, int partitionCount) {

    /** Brokers before 2.8 have no topic ids. */
    static Topic of(String name, Uuid id, int partitionCount) {
        return new Topic(name, Uuid.ZERO_UUID.equals(id) ? name : id.toString(), partitionCount);
    }

    List<TopicPartition> partitions() {
        return IntStream.range(0, partitionCount)
                .mapToObj(partition -> new TopicPartition(name, partition))
                .toList();
    }
}
