package dev.fuze.change;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The Java types in which a change holds values, each with its binary form. A list property is an array of one of
 * them, primitive where there is a primitive. The order is part of the stored format: add new types at the end.
 */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
enum ValueType {
    STRING(String.class, Encoder::text, Decoder::text),
    LONG(Long.class, Encoder::number, Decoder::number),
    DOUBLE(Double.class, Encoder::real, Decoder::real),
    BOOLEAN(Boolean.class, Encoder::flag, Decoder::flag),
    INTEGER(Integer.class, (out, value) -> out.number(value), Decoder::integer),
    SHORT(Short.class, (out, value) -> out.number(value), in -> (short) in.number()),
    BYTE(Byte.class, (out, value) -> out.number(value), in -> (byte) in.number()),
    FLOAT(Float.class, (out, value) -> out.real(value), in -> (float) in.real()),
    CHARACTER(Character.class, (out, value) -> out.number(value), in -> (char) in.number()),
    BYTES(byte[].class, Encoder::bytes, Decoder::bytes),
    DATE(LocalDate.class, (out, date) -> out.number(date.toEpochDay()), in -> LocalDate.ofEpochDay(in.number())),
    LOCAL_TIME(
            LocalTime.class, (out, time) -> out.number(time.toNanoOfDay()), in -> LocalTime.ofNanoOfDay(in.number())),
    TIME(
            OffsetTime.class,
            (out, time) -> out.number(time.toLocalTime().toNanoOfDay())
                    .number(time.getOffset().getTotalSeconds()),
            in -> OffsetTime.of(LocalTime.ofNanoOfDay(in.number()), ZoneOffset.ofTotalSeconds(in.integer()))),
    LOCAL_DATE_TIME(
            LocalDateTime.class,
            (out, time) -> out.number(time.toLocalDate().toEpochDay())
                    .number(time.toLocalTime().toNanoOfDay()),
            in -> LocalDate.ofEpochDay(in.number()).atTime(LocalTime.ofNanoOfDay(in.number()))),
    DATE_TIME(
            ZonedDateTime.class,
            (out, time) -> out.number(time.toEpochSecond())
                    .number(time.getNano())
                    .name(time.getZone().getId()),
            in -> Instant.ofEpochSecond(in.number(), in.number()).atZone(ZoneId.of(in.name()))),
    DURATION(
            CalendarDuration.class,
            (out, span) -> out.number(span.months())
                    .number(span.days())
                    .number(span.seconds())
                    .number(span.nanos()),
            in -> new CalendarDuration(in.number(), in.number(), in.number(), in.integer())),
    POINT(
            Point.class,
            (out, point) ->
                    out.number(point.srid()).real(point.x()).real(point.y()).value(point.z()),
            in -> new Point(in.integer(), in.real(), in.real(), (Double) in.value())),
    UNIQUE_ID(
            UUID.class,
            (out, id) -> out.number(id.getMostSignificantBits()).number(id.getLeastSignificantBits()),
            in -> new UUID(in.number(), in.number())),
    ARRAY(Object.class, ValueType::writeArray, ValueType::readArray),
    LIST(List.class, (out, list) -> out.list((List<?>) list, Encoder::value), in -> in.list(Decoder::value)),
    MAP(Map.class, Encoder::map, Decoder::map);

    private static final ValueType[] ALL = values();
    private static final Map<Class<?>, ValueType> BY_CLASS = new HashMap<>();

    static {
        for (ValueType type : ALL) {
            BY_CLASS.put(type.javaType, type);
            BY_CLASS.put(type.unboxed(), type);
        }
        BY_CLASS.remove(Object.class);
    }

    private final Class<?> javaType;
    private final BiConsumer<Encoder, Object> writer;
    private final Function<Decoder, ?> reader;

    <T> ValueType(Class<T> javaType, BiConsumer<Encoder, T> writer, Function<Decoder, T> reader) {
        this.javaType = javaType;
        this.writer = (out, value) -> writer.accept(out, javaType.cast(value));
        this.reader = reader;
    }

    /** Writes a value after its type's tag. */
    static void write(Encoder out, @Nullable Object value) {
        if (value == null) {
            out.number(0);
        } else {
            ValueType type = of(value.getClass());
            type.writer.accept(out.number(type.tag()), value);
        }
    }

    static @Nullable Object read(Decoder in) {
        int tag = in.integer();
        return tag == 0 ? null : ALL[tag - 1].reader.apply(in);
    }

    private static ValueType of(Class<?> javaType) {
        ValueType type = BY_CLASS.get(javaType);
        if (type != null) {
            return type;
        } else if (javaType.isArray()) {
            return ARRAY;
        } else if (List.class.isAssignableFrom(javaType)) {
            return LIST;
        } else if (Map.class.isAssignableFrom(javaType)) {
            return MAP;
        }
        throw new IllegalArgumentException("A change cannot hold a " + javaType.getName());
    }

    private static void writeArray(Encoder out, Object array) {
        ValueType element = of(array.getClass().getComponentType());
        int length = Array.getLength(array);
        out.number(element.tag()).number(length);
        for (int i = 0; i < length; i++) {
            element.writer.accept(out, Array.get(array, i));
        }
    }

    private static Object readArray(Decoder in) {
        ValueType element = ALL[in.integer() - 1];
        int length = in.count();
        Object array = Array.newInstance(element.unboxed(), length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, element.reader.apply(in));
        }
        return array;
    }

    @SuppressWarnings("EnumOrdinal")
    private int tag() {
        return ordinal() + 1;
    }

    private Class<?> unboxed() {
        return MethodType.methodType(javaType).unwrap().returnType();
    }
}
