package dev.fuze.plugin;

import static java.util.Objects.requireNonNull;

import dev.fuze.change.CalendarDuration;
import dev.fuze.change.Point;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.neo4j.values.storable.CoordinateReferenceSystem;
import org.neo4j.values.storable.DurationValue;
import org.neo4j.values.storable.Values;

/** Converts between the values of Neo4j's Java API and those of a change, which differ in points and durations. */
final class GraphValues {

    private GraphValues() {}

    /** The keys come sorted, so that equal maps are stored as equal bytes. */
    static Map<String, Object> fromNeo4j(Map<?, ?> map) {
        return convert(map, new TreeMap<>(), GraphValues::fromNeo4j);
    }

    /** A value of a type that a change cannot hold, such as a vector, becomes its text. */
    static @Nullable Object fromNeo4j(@Nullable Object value) {
        if (value == null || isShared(value.getClass())) {
            return value;
        } else if (value instanceof org.neo4j.graphdb.spatial.Point point) {
            double[] xyz = point.getCoordinate().getCoordinate();
            return new Point(point.getCRS().getCode(), xyz[0], xyz[1], xyz.length > 2 ? xyz[2] : null);
        } else if (value instanceof DurationValue duration) {
            return new CalendarDuration(
                    duration.get(ChronoUnit.MONTHS),
                    duration.get(ChronoUnit.DAYS),
                    duration.get(ChronoUnit.SECONDS),
                    (int) duration.get(ChronoUnit.NANOS));
        } else if (value instanceof org.neo4j.graphdb.spatial.Point[] points) {
            return Arrays.stream(points).map(GraphValues::fromNeo4j).toArray(Point[]::new);
        } else if (value instanceof DurationValue[] durations) {
            return Arrays.stream(durations).map(GraphValues::fromNeo4j).toArray(CalendarDuration[]::new);
        } else if (value instanceof Object[] items) {
            return Arrays.stream(items).map(String::valueOf).toArray(String[]::new);
        } else if (value instanceof Map<?, ?> map) {
            return fromNeo4j(map);
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(GraphValues::fromNeo4j).toList();
        }
        return value.toString();
    }

    static Map<String, Object> toNeo4j(Map<?, ?> map) {
        return convert(map, new LinkedHashMap<>(), GraphValues::toNeo4j);
    }

    static @Nullable Object toNeo4j(@Nullable Object value) {
        if (value instanceof Point point) {
            CoordinateReferenceSystem system = CoordinateReferenceSystem.get(point.srid());
            Double z = point.z();
            return z == null
                    ? Values.pointValue(system, point.x(), point.y())
                    : Values.pointValue(system, point.x(), point.y(), z);
        } else if (value instanceof CalendarDuration span) {
            return DurationValue.duration(span.months(), span.days(), span.seconds(), span.nanos());
        } else if (value instanceof Object[] items) {
            return toNeo4j(Arrays.asList(items));
        } else if (value instanceof Map<?, ?> map) {
            return toNeo4j(map);
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(GraphValues::toNeo4j).toList();
        }
        return value;
    }

    /** As {@link #toNeo4j}, but a list stays the array that a property must be. */
    static Object toProperty(Object value) {
        if (value instanceof Point[] points) {
            return Arrays.stream(points).map(GraphValues::toNeo4j).toArray(org.neo4j.graphdb.spatial.Point[]::new);
        } else if (value instanceof CalendarDuration[] durations) {
            return Arrays.stream(durations).map(GraphValues::toNeo4j).toArray(DurationValue[]::new);
        }
        return value instanceof Object[] ? value : requireNonNull(toNeo4j(value));
    }

    private static boolean isShared(Class<?> type) {
        return type.isArray()
                ? isShared(type.getComponentType())
                : type == String.class
                        || Number.class.isAssignableFrom(type)
                        || type == Boolean.class
                        || type == Character.class
                        || type == UUID.class
                        || type.isPrimitive()
                        || Temporal.class.isAssignableFrom(type);
    }

    private static Map<String, Object> convert(
            Map<?, ?> from, Map<String, Object> to, UnaryOperator<@Nullable Object> conversion) {
        from.forEach((key, value) -> to.put((String) key, conversion.apply(value)));
        return to;
    }
}
