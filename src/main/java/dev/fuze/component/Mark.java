package dev.fuze.component;

import dev.fuze.message.Binary;
import dev.fuze.message.Limits;
import dev.fuze.message.Position;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a {@code _FuzeMark} node holds: how far one source has been written, and what is still to be delivered. */
final class Mark {

    private static final int FORMAT = 1;

    /** Enough to know again a whole batch that an upstream relay sent twice. */
    private static final int RECENT_KEPT = Limits.BATCH_COUNT;

    /** A written message whose outcome may not have been delivered. The offset is -1 if its source has none. */
    @SuppressWarnings("ArrayRecordComponent")
    record Pending(long key, long offset, long writtenAt, byte[] outcome) {}

    private final LinkedHashSet<Long> recent = new LinkedHashSet<>();
    private final Map<Long, Pending> pending = new LinkedHashMap<>();
    private long offset = -1;
    private String epoch = "";
    private String revision = "";

    static Mark decode(byte @Nullable [] stored) {
        var mark = new Mark();
        if (stored != null) {
            var in = new Binary.Reader(stored, FORMAT);
            mark.offset = in.number();
            mark.epoch = in.text();
            mark.revision = in.text();
            mark.recent.addAll(in.list(in::number));
            in.list(() -> new Pending(in.number(), in.number(), in.number(), in.bytes()))
                    .forEach(entry -> mark.pending.put(entry.key(), entry));
        }
        return mark;
    }

    byte[] encode() {
        var out = new Binary.Writer(FORMAT);
        return out.number(offset)
                .text(epoch)
                .text(revision)
                .list(recent, out::number)
                .list(
                        pending.values(),
                        entry -> out.number(entry.key())
                                .number(entry.offset())
                                .number(entry.writtenAt())
                                .bytes(entry.outcome()))
                .toBytes();
    }

    /** Why this mark and the source cannot both be right, if so. */
    Optional<String> contradiction(Position position, String currentRevision) {
        if (offset < 0) {
            return Optional.empty();
        } else if (!epoch.equals(position.epoch()) || offset >= position.end()) {
            return Optional.of("the database has written up to offset " + offset
                    + ", of a topic that has since been recreated or cut short");
        } else if (offset < position.previous() && revision.equals(currentRevision)) {
            // Another revision may have moved on with no need of a mark.
            return Optional.of("the database has written up to offset " + offset + " but the source is at "
                    + position.previous() + ", so the database was restored or messages were skipped");
        }
        return Optional.empty();
    }

    boolean hasWritten(long key, @Nullable Position position) {
        return pending.containsKey(key) || recent.contains(key) || (position != null && position.offset() <= offset);
    }

    Optional<byte[]> outcomeOf(long key) {
        return Optional.ofNullable(pending.get(key)).map(Pending::outcome);
    }

    void advance(Position position, String currentRevision) {
        offset = Math.max(offset, position.offset());
        epoch = position.epoch();
        revision = currentRevision;
    }

    void remember(long key) {
        recent.add(key);
        if (recent.size() > RECENT_KEPT) {
            recent.removeFirst();
        }
    }

    void hold(Pending entry) {
        pending.put(entry.key(), entry);
    }

    Set<Long> pendingKeys() {
        return pending.keySet();
    }

    void release(Predicate<Pending> delivered) {
        pending.values().removeIf(delivered);
    }

    /** Forgets that these were written at all: should one still come, it is written again and not lost. */
    void abandon(Predicate<Pending> stale) {
        pending.values().stream().filter(stale).forEach(entry -> recent.remove(entry.key()));
        release(stale);
    }
}
