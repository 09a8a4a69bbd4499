package dev.fuze.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes a compact binary document that starts with its format's version. {@link Decoder} reads it. */
public final class Encoder {

    private final Map<String, Integer> names = new HashMap<>();
    private byte[] buffer = new byte[256];
    private int size;

    public Encoder(int version) {
        number(version);
    }

    /** A zigzag varint, so that small numbers of either sign are short. */
    public Encoder number(long value) {
        reserve(10);
        long rest = (value << 1) ^ (value >> 63);
        while ((rest & ~0x7FL) != 0) {
            buffer[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        buffer[size++] = (byte) rest;
        return this;
    }

    /** Reversed, the trailing zeros of a round number become leading ones, which a varint drops. */
    public Encoder real(double value) {
        return number(Long.reverseBytes(Double.doubleToRawLongBits(value)));
    }

    public Encoder flag(boolean value) {
        return number(value ? 1 : 0);
    }

    @SuppressWarnings("EnumOrdinal")
    public Encoder choice(Enum<?> value) {
        return number(value.ordinal());
    }

    public Encoder bytes(byte[] value) {
        number(value.length);
        reserve(value.length);
        System.arraycopy(value, 0, buffer, size, value.length);
        size += value.length;
        return this;
    }

    public Encoder text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    /** Text that recurs, such as a label: spelt out once in a document, and numbered after that. */
    public Encoder name(String value) {
        Integer known = names.get(value);
        if (known != null) {
            return number(known);
        }
        names.put(value, names.size());
        return number(-1).text(value);
    }

    /** Null or any value of a {@link ValueType}, with its type. */
    public Encoder value(@Nullable Object value) {
        ValueType.write(this, value);
        return this;
    }

    public <T extends @Nullable Object> Encoder list(Collection<T> items, BiConsumer<Encoder, T> writer) {
        number(items.size());
        for (T item : items) {
            writer.accept(this, item);
        }
        return this;
    }

    /** A map from names to values. */
    public Encoder map(Map<?, ?> map) {
        number(map.size());
        map.forEach((key, value) -> name((String) key).value(value));
        return this;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer, size);
    }

    private void reserve(int count) {
        if (count > buffer.length - size) {
            buffer = Arrays.copyOf(buffer, Math.max(Math.addExact(size, count), buffer.length * 2));
        }
    }
}
