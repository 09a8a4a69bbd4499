package dev.fuze.change.replica;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * A hybrid logical clock. A stamp is the time in tenths of a millisecond above 16 bits of its database's id, and is
 * later than every stamp that the database has seen. So an edit wins over what it replaced, whatever the clocks say.
 */
public final class StampClock {
    private static final int ORIGIN_BITS = 16;
    private static final long ORIGIN_MASK = (1L << ORIGIN_BITS) - 1;
    private static final long TICKS_PER_MILLI = 10;

    private final AtomicLong tick = new AtomicLong();
    private final LongSupplier millis;
    private final long origin;

    public StampClock(String origin, LongSupplier millis) {
        this.origin = stampAt(0, origin);
        this.millis = millis;
    }

    public static long stampAt(long millis, String origin) {
        return (millis * TICKS_PER_MILLI) << ORIGIN_BITS | (1 + Math.floorMod(origin.hashCode(), ORIGIN_MASK));
    }

    static boolean sameOrigin(long one, long other) {
        return (one & ORIGIN_MASK) == (other & ORIGIN_MASK);
    }

    static boolean isAncient(long stamp) {
        return stamp <= ORIGIN_MASK;
    }

    /** For data from before replication: older than any edit, and newer than data that has no stamp. */
    long ancient() {
        return origin;
    }

    public void observe(long stamp) {
        tick.accumulateAndGet(stamp >> ORIGIN_BITS, Math::max);
    }

    long next() {
        long now = millis.getAsLong() * TICKS_PER_MILLI;
        return tick.updateAndGet(last -> Math.max(last + 1, now)) << ORIGIN_BITS | origin;
    }
}
