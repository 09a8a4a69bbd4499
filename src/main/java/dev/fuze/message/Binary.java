package dev.fuze.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Length-prefixed fields behind a format version: how Fuze stores messages and marks. */
public final class Binary {

    private Binary() {}

    /** Writes the fields of one stored value. */
    public static final class Writer {
        // Unlike the JDK's stream, it takes no lock for each byte.
        private final ByteArrayBuilder bytes = new ByteArrayBuilder();

        public Writer(int format) {
            bytes.write(format);
        }

        /** Seven bits a byte, with the sign in the lowest bit. */
        public Writer number(long value) {
            long rest = (value << 1) ^ (value >> 63);
            for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
                bytes.write((int) (rest & 0x7f) | 0x80);
            }
            bytes.write((int) rest);
            return this;
        }

        public Writer bytes(byte @Nullable [] value) {
            number(value == null ? -1 : value.length);
            if (value != null) {
                bytes.write(value);
            }
            return this;
        }

        public Writer text(String value) {
            return bytes(value.getBytes(UTF_8));
        }

        public <T> Writer list(Collection<T> items, Consumer<T> writeItem) {
            number(items.size());
            items.forEach(writeItem);
            return this;
        }

        public byte[] toBytes() {
            return bytes.toByteArray();
        }
    }

    /** Reads the fields in the order in which they were written. */
    public static final class Reader {
        private final ByteBuffer buffer;

        public Reader(byte[] stored, int format) {
            buffer = ByteBuffer.wrap(stored);
            int found = buffer.get();
            if (found != format) {
                throw new Failure.Outage("stored data has format " + found + ", which needs a newer Fuze");
            }
        }

        public long number() {
            long value = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = buffer.get();
                value |= (next & 0x7fL) << shift;
                if (next >= 0) {
                    return (value >>> 1) ^ -(value & 1);
                }
            }
        }

        public byte @Nullable [] bytesOrNull() {
            int length = (int) number();
            if (length < 0) {
                return null;
            }
            byte[] value = new byte[length];
            buffer.get(value);
            return value;
        }

        public byte[] bytes() {
            return requireNonNull(bytesOrNull());
        }

        public String text() {
            return new String(bytes(), UTF_8);
        }

        public <T> List<T> list(Supplier<T> readItem) {
            int size = (int) number();
            var items = new ArrayList<T>(size);
            for (int i = 0; i < size; i++) {
                items.add(readItem.get());
            }
            return items;
        }
    }
}
