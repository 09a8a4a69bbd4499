package dev.fuze.message;

/**
 * A message's place in a partition that has offsets.
 *
 * @param partition names the consumer group, topic and partition
 * @param epoch changes when the topic is recreated
 * @param previous the offset of the message before this one, as far as the consumer group knows; otherwise -1
 * @param end the offset after the partition's last message, or {@link Long#MAX_VALUE} if unknown
 */
public record Position(String partition, String epoch, long offset, long previous, long end) {

    /** Whether a message's id was made from this position, and so cannot come again at another. */
    public boolean gave(String id) {
        return id.startsWith(epoch) && id.endsWith(":" + offset);
    }
}
