package dev.fuze.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Quine's {@code idFrom}, and where a node keeps such an id. */
public final class QuineIds {

    /** Not a {@code _Fuze} name, which would hide the user's node from triggers and replication. */
    public static final String LABEL = "_Quine";

    public static final String PROPERTY = "_quineId";

    /** A node as an argument. */
    public record NodeId(String id) {}

    private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();

    private QuineIds() {}

    /** The UUID that Quine's default id provider gives these arguments, or null if one of them is null. */
    public static @Nullable String from(List<? extends @Nullable Object> arguments) {
        ByteBuffer digests = ByteBuffer.allocate(Murmur3.BYTES * arguments.size());
        for (Object argument : arguments) {
            if (argument == null) {
                return null;
            }
            digests.put(Murmur3.hash(new QuineIds().value(argument).encoded.toByteArray()));
        }
        return UUID.nameUUIDFromBytes(digests.array()).toString();
    }

    /** An id is hashed as its bytes when it is itself an argument. */
    public static byte[] bytes(String id) {
        UUID uuid = UUID.fromString(id);
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits())
                .array();
    }

    @SuppressWarnings("IfChainToSwitch") // the plugin is Java 17
    private QuineIds value(@Nullable Object value) {
        if (value == null) {
            return tag("Null");
        } else if (value instanceof String text) {
            return tag("Str").raw(text.getBytes(UTF_8));
        } else if (value instanceof Double || value instanceof Float) {
            return tag("Double").int64(Double.doubleToRawLongBits(((Number) value).doubleValue()));
        } else if (value instanceof Number number) {
            return tag("Long").int64(number.longValue());
        } else if (value instanceof Boolean truth) {
            return tag(truth ? "True" : "False");
        } else if (value instanceof byte[] bytes) {
            return tag("Bytes").raw(bytes);
        } else if (value instanceof NodeId node) {
            return tag("Node").raw(bytes(node.id()));
        } else if (value instanceof List<?> list) {
            tag("List").int32(list.size());
            list.forEach(this::value);
            return this;
        } else if (value.getClass().isArray()) {
            return value(IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList());
        } else if (value instanceof Map<?, ?> map) {
            tag("Map").int32(map.size());
            new TreeMap<Object, Object>(map)
                    .forEach((key, entry) -> raw(key.toString().getBytes(UTF_8)).value(entry));
            return this;
        }
        return temporal(value);
    }

    @SuppressWarnings("IfChainToSwitch") // the plugin is Java 17
    private QuineIds temporal(Object value) {
        if (value instanceof LocalDate date) {
            return tag("Date").int64(date.toEpochDay());
        } else if (value instanceof LocalTime time) {
            return tag("LocalTime").int64(time.toNanoOfDay());
        } else if (value instanceof LocalDateTime time) {
            return tag("LocalDateTime")
                    .int64(time.toLocalDate().toEpochDay())
                    .int64(time.toLocalTime().toNanoOfDay());
        } else if (value instanceof OffsetTime time) {
            return tag("Time")
                    .int64(time.toLocalTime().toNanoOfDay())
                    .int32(time.getOffset().getTotalSeconds());
        } else if (value instanceof ZonedDateTime time) {
            return tag("DateTime")
                    .int32(time.getNano())
                    .int64(time.toEpochSecond())
                    .int32(time.getZone().hashCode());
        } else if (value instanceof TemporalAmount amount) {
            Duration span = amount.getUnits().stream()
                    .map(unit -> unit.getDuration().multipliedBy(amount.get(unit)))
                    .reduce(Duration.ZERO, Duration::plus);
            return tag("Duration").int32(span.toNanosPart()).int64(span.toSeconds());
        }
        throw new IllegalArgumentException(
                "idFrom cannot take a " + value.getClass().getSimpleName());
    }

    private QuineIds tag(String word) {
        return int32(word.hashCode());
    }

    private QuineIds int64(long number) {
        return int32((int) number).int32((int) (number >>> Integer.SIZE));
    }

    private QuineIds int32(int number) {
        return raw(new byte[] {(byte) number, (byte) (number >> 8), (byte) (number >> 16), (byte) (number >> 24)});
    }

    private QuineIds raw(byte[] bytes) {
        encoded.writeBytes(bytes);
        return this;
    }
}
