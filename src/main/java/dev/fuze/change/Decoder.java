package dev.fuze.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Encoder} wrote, by the same calls in the same order. */
public final class Decoder {

    private final List<String> names = new ArrayList<>();
    private final ByteBuffer buffer;

    /** Refuses a document of another version; {@code subject} names it in that error. */
    public Decoder(byte[] document, int version, String subject) {
        buffer = ByteBuffer.wrap(document);
        long found = number();
        if (found != version) {
            throw new IllegalArgumentException("Found %s in format %d, but this version of Fuze reads format %d"
                    .formatted(subject, found, version));
        }
    }

    public long number() {
        long zigzag = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = buffer.get();
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
    }

    public int integer() {
        return Math.toIntExact(number());
    }

    public double real() {
        return Double.longBitsToDouble(Long.reverseBytes(number()));
    }

    public boolean flag() {
        return number() != 0;
    }

    public <E extends Enum<E>> E choice(E[] choices) {
        return choices[integer()];
    }

    public byte[] bytes() {
        byte[] bytes = new byte[count()];
        buffer.get(bytes);
        return bytes;
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    public String name() {
        int known = integer();
        if (known >= 0) {
            return names.get(known);
        }
        String name = text();
        names.add(name);
        return name;
    }

    public @Nullable Object value() {
        return ValueType.read(this);
    }

    public <T extends @Nullable Object> List<T> list(Function<Decoder, T> reader) {
        int count = count();
        if (count == 0) {
            return List.of();
        }
        List<T> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            items.add(reader.apply(this));
        }
        return Collections.unmodifiableList(items);
    }

    public Map<String, Object> map() {
        int count = count();
        if (count == 0) {
            return Map.of();
        }
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            map.put(name(), value());
        }
        return Collections.unmodifiableMap(map);
    }

    /** A number of items to come. Each takes a byte at least, so a damaged count cannot exhaust the memory. */
    int count() {
        int count = integer();
        if (count < 0 || count > buffer.remaining()) {
            throw new IllegalArgumentException("The document is damaged: it ends before its " + count + " items do");
        }
        return count;
    }
}
