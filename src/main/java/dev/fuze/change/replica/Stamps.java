package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When an entity was created, got its key, and had each field written. It is stored in one property of the entity. */
public final class Stamps {
    public static final String PROPERTY = "_fuzeStamps";

    private static final int VERSION = 1;

    private final Map<Field, Long> written = new HashMap<>(0);
    /** The stamp of each field that is present and not in {@link #written}. */
    private long base;

    private long born;
    private long since;
    private @Nullable Address alias;

    Stamps(long base, long born, long since) {
        this.base = base;
        this.born = born;
        this.since = since;
    }

    /** An entity that was never edited has a single integer, which is cheap to store. */
    public static Stamps read(@Nullable Object stored) {
        if (stored instanceof byte[] bytes) {
            Decoder in = new Decoder(bytes, VERSION, "replication stamps");
            Stamps stamps = new Stamps(in.number(), in.number(), in.number());
            in.list(entry -> stamps.written.put(Field.read(entry), entry.number()));
            stamps.alias = Address.readOptional(in);
            return stamps;
        }
        long stamp = stored instanceof Long single ? single : 0;
        return new Stamps(stamp, stamp, stamp);
    }

    public Object stored() {
        if (written.isEmpty() && born == base && since == base && alias == null) {
            return base;
        }
        Encoder encoder = new Encoder(VERSION)
                .number(base)
                .number(born)
                .number(since)
                .list(written.entrySet(), (out, entry) -> {
                    entry.getKey().write(out);
                    out.number(entry.getValue());
                });
        Address.writeOptional(encoder, alias);
        return encoder.toBytes();
    }

    /** Whether what the entity held before replication began has yet to be sent. */
    boolean isUnsent() {
        return base == 0;
    }

    void markSent(long ancient) {
        base = isUnsent() ? ancient : base;
    }

    long of(Field field, boolean isPresent) {
        return written.getOrDefault(field, isPresent ? base : 0);
    }

    void set(Field field, boolean isPresent, long stamp) {
        if (isPresent && stamp == base) {
            written.remove(field);
        } else {
            written.put(field, stamp);
        }
    }

    /** The fields with a stamp of their own, which include the removed ones. */
    Set<Field> fields() {
        return written.keySet();
    }

    /**
     * Merging two changes of key or label can give an address that the other side has never heard of. Until an edit has
     * told it, the entity goes by this one, which it knows.
     */
    @Nullable
    Address alias() {
        return alias;
    }

    void setAlias(@Nullable Address address) {
        alias = address;
    }

    /** Whether the next edit that names the entity must say more about it. */
    boolean needsIntroduction() {
        return isUnsent() || alias != null;
    }

    long born() {
        return born;
    }

    long since() {
        return since;
    }

    void advance(long bornAt, long keyedAt) {
        born = Math.max(born, bornAt);
        since = Math.max(since, keyedAt);
    }

    long latest() {
        long latest = Math.max(born, since);
        for (long stamp : written.values()) {
            latest = Math.max(latest, stamp);
        }
        return latest;
    }
}
