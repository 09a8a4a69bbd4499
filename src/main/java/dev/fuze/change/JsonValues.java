package dev.fuze.change;

import java.lang.reflect.Array;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Property values as txData and messages show them: in nothing but JSON's types. */
public final class JsonValues {

    private static final List<String> GEOGRAPHIC = List.of("crs", "latitude", "longitude", "height");
    private static final List<String> CARTESIAN = List.of("crs", "x", "y", "z");
    private static final Map<Class<?>, String> TYPE_NAMES = Map.of(
            Point.class, "PointValue",
            CalendarDuration.class, "DurationValue",
            long[].class, "Array.Long",
            boolean[].class, "Array.Boolean");

    private JsonValues() {}

    public static Object of(Object value) {
        if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? number : number.toString();
        } else if (value instanceof Boolean) {
            return value;
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof Point point) {
            return point.isGeographic()
                    ? new FixedMap(GEOGRAPHIC, point.crs(), of(point.y()), of(point.x()), point.z())
                    : new FixedMap(CARTESIAN, point.crs(), of(point.x()), of(point.y()), point.z());
        } else if (value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(index -> of(Array.get(value, index)))
                    .toList();
        }
        return value.toString();
    }

    /** The {@code type} of a property change. */
    static String typeName(Object value) {
        return value instanceof Object[] array
                ? "Array." + typeName(array.getClass().getComponentType())
                : typeName(value.getClass());
    }

    private static String typeName(Class<?> type) {
        return TYPE_NAMES.getOrDefault(type, type.getSimpleName());
    }
}
