package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a target is told about one entity.
 *
 * @param next the address that the source knows the entity by afterwards, if that is another
 * @param born when the entity was created; for a delete, the latest stamp that the source had on it
 */
public record Edit(
        Kind kind,
        Address at,
        @Nullable Address next,
        Address.@Nullable Ends ends,
        long stamp,
        long born,
        List<Write> writes) {

    /** The order is part of the stored format. */
    public enum Kind {
        CREATE,
        /** An entity that the target may or may not have. */
        COPY,
        UPDATE,
        DELETE
    }

    /**
     * One field's value, or null for its removal.
     *
     * @param replaces the stamp that the field had at the source; {@code stamp} itself for a value that is only copied
     */
    public record Write(Field field, @Nullable Object value, long stamp, long replaces) {}

    private static final Kind[] KINDS = Kind.values();

    /** Deletes come first, since they free keys; and a relationship never lacks its ends. */
    public static final Comparator<Edit> IN_ORDER = Comparator.comparingInt(Edit::rank);

    /** The address that the source knows the entity by afterwards. */
    Address last() {
        return next == null ? at : next;
    }

    boolean creates() {
        return kind == Kind.CREATE || kind == Kind.COPY;
    }

    private int rank() {
        if (kind == Kind.DELETE) {
            return ends == null ? 1 : 0;
        }
        return (ends == null ? 2 : 4) + (kind == Kind.CREATE ? 1 : 0);
    }

    static Edit read(Decoder in) {
        Kind kind = in.choice(KINDS);
        Address at = Address.read(in);
        long stamp = in.number();
        return new Edit(
                kind,
                at,
                Address.readOptional(in),
                Address.Ends.readOptional(in),
                stamp,
                stamp - in.number(),
                in.list(item -> new Write(Field.read(item), item.value(), stamp - item.number(), item.number())));
    }

    void write(Encoder out) {
        at.write(out.choice(kind));
        Address.writeOptional(out.number(stamp), next);
        Address.Ends.writeOptional(out, ends);
        out.number(stamp - born).list(writes, (item, write) -> {
            write.field.write(item);
            item.value(write.value).number(stamp - write.stamp).number(write.replaces);
        });
    }
}
