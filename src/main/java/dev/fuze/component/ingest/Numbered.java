package dev.fuze.component.ingest;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The records of a file, or of another source that can be read again from its start. */
interface Numbered extends AutoCloseable {

    /** A record, and the line on which it starts. */
    @SuppressWarnings("ArrayRecordComponent")
    record Item(byte[] bytes, long line, boolean looksLikeTotals) {

        Item(byte[] bytes, long line) {
            this(bytes, line, false);
        }
    }

    /** Null at the end. */
    @Nullable
    Item next() throws IOException;

    /** Moves on by so many records, or to the end, and gives the sum of {@link #checksum} over them. */
    default long skip(long count) throws IOException {
        long sum = 0;
        for (long left = count; left > 0; left--) {
            Item item = next();
            if (item == null) {
                break;
            }
            sum = checksum(sum, item);
        }
        return sum;
    }

    /** Shows, after a restart, whether the records so far are still the same. */
    default long checksum(long soFar, Item item) {
        return 31 * soFar + Arrays.hashCode(item.bytes());
    }

    @Override
    void close() throws IOException;
}
