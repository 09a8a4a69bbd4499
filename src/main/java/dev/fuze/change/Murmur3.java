package dev.fuze.change;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** MurmurHash3, x64, 128 bits, seed 0. It is written out because the plugin may use nothing but the JDK. */
final class Murmur3 {

    static final int BYTES = 16;

    private static final long C1 = 0x87c37b91114253d5L;
    private static final long C2 = 0x4cf5ad432745937fL;

    private Murmur3() {}

    static byte[] hash(byte[] data) {
        // Zeros mix to zero, so the tail can be read as a whole block.
        int blocks = data.length / BYTES;
        ByteBuffer in =
                ByteBuffer.wrap(Arrays.copyOf(data, (blocks + 1) * BYTES)).order(ByteOrder.LITTLE_ENDIAN);
        long low = 0;
        long high = 0;
        for (int block = 0; block < blocks; block++) {
            low = (Long.rotateLeft(low ^ mixLow(in.getLong()), 27) + high) * 5 + 0x52dce729;
            high = (Long.rotateLeft(high ^ mixHigh(in.getLong()), 31) + low) * 5 + 0x38495ab5;
        }
        low ^= mixLow(in.getLong()) ^ data.length;
        high ^= mixHigh(in.getLong()) ^ data.length;
        low += high;
        high += low;
        low = finish(low);
        high = finish(high);
        return ByteBuffer.allocate(BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(low + high)
                .putLong(low + high + high)
                .array();
    }

    private static long mixLow(long word) {
        return Long.rotateLeft(word * C1, 31) * C2;
    }

    private static long mixHigh(long word) {
        return Long.rotateLeft(word * C2, 33) * C1;
    }

    private static long finish(long word) {
        long mixed = (word ^ (word >>> 33)) * 0xff51afd7ed558ccdL;
        mixed = (mixed ^ (mixed >>> 33)) * 0xc4ceb9fe1a85ec53L;
        return mixed ^ (mixed >>> 33);
    }
}
