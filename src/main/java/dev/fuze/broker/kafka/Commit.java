package dev.fuze.broker.kafka;

import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A group's place in a partition. Offsets have gaps and outlive a topic, so the commit's note says more.
 *
 * @param previous the offset of the last message that the group took, or -1
 */
record Commit(long offset, long previous) {

    private static final Pattern NOTE = Pattern.compile("fuze/1 (\\S+) (-?\\d{1,18})");

    /** Empty if there is none, or it was made for an earlier topic of this name. */
    static Optional<Commit> read(@Nullable OffsetAndMetadata stored, Topic topic) {
        if (stored == null) {
            return Optional.empty();
        }
        var note = NOTE.matcher(stored.metadata());
        if (!note.matches()) {
            return Optional.of(new Commit(stored.offset(), stored.offset() - 1));
        }
        return note.group(1).equals(topic.epoch())
                ? Optional.of(new Commit(stored.offset(), Long.parseLong(note.group(2))))
                : Optional.empty();
    }

    OffsetAndMetadata write(Topic topic) {
        return new OffsetAndMetadata(offset, "fuze/1 " + topic.epoch() + " " + previous);
    }
}
