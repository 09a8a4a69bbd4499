package dev.fuze.component.replica;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.change.CalendarDuration;
import dev.fuze.change.Point;
import java.lang.reflect.Array;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Gives a value in plain txData back the type that its {@code type} names. */
record ForkValues(boolean swapsCoordinates) {
    private static final Map<String, Integer> SRIDS =
            Map.of("cartesian", 7203, "cartesian-3d", 9157, "wgs-84", 4326, "wgs-84-3d", 4979);

    private record Type(Class<?> element, Function<JsonNode, Object> reader) {}

    Object read(JsonNode change, String uid) {
        JsonNode value = change.path("value");
        String type = change.path("type").asText("");
        try {
            if (type.equals("byte[]")) {
                return Base64.getDecoder().decode(text(value));
            } else if (!type.startsWith("Array.") && !type.endsWith("[]")) {
                return typeOf(type).reader().apply(value);
            }
            require(value.isArray());
            Type elements = typeOf(type.replace("Array.", "").replace("[]", ""));
            Object array = Array.newInstance(elements.element(), value.size());
            for (int i = 0; i < value.size(); i++) {
                Array.set(array, i, elements.reader().apply(value.get(i)));
            }
            return array;
        } catch (RuntimeException _) {
            throw Shipments.malformed("the property %s of %s has no valid value of the type \"%s\""
                    .formatted(change.path("key").asText(), uid, type));
        }
    }

    private Type typeOf(String name) {
        return switch (name) {
            case "String", "Character", "char" -> new Type(String.class, ForkValues::text);
            case "Long", "Integer", "Short", "Byte", "long", "int", "short" -> new Type(long.class, ForkValues::whole);
            case "Double", "Float", "double", "float" ->
                new Type(double.class, json -> json.isNumber() ? json.asDouble() : Double.parseDouble(text(json)));
            case "Boolean", "boolean" -> new Type(boolean.class, ForkValues::flag);
            case "LocalDate" -> new Type(LocalDate.class, json -> LocalDate.parse(text(json)));
            case "LocalTime" -> new Type(LocalTime.class, json -> LocalTime.parse(text(json)));
            case "OffsetTime" -> new Type(OffsetTime.class, json -> OffsetTime.parse(text(json)));
            case "LocalDateTime" -> new Type(LocalDateTime.class, json -> LocalDateTime.parse(text(json)));
            case "ZonedDateTime" -> new Type(ZonedDateTime.class, json -> ZonedDateTime.parse(text(json)));
            case "DurationValue" -> new Type(CalendarDuration.class, json -> duration(text(json)));
            case "PointValue" -> new Type(Point.class, this::point);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private Point point(JsonNode json) {
        String crs = text(json.path("crs"));
        List<String> axes = !crs.startsWith("wgs")
                ? List.of("x", "y", "z")
                : swapsCoordinates
                        ? List.of("latitude", "longitude", "height")
                        : List.of("longitude", "latitude", "height");
        return new Point(
                requireNonNull(SRIDS.get(crs)),
                real(json.path(axes.get(0))),
                real(json.path(axes.get(1))),
                crs.endsWith("3d") ? real(json.path(axes.get(2))) : null);
    }

    @SuppressWarnings("JavaPeriodGetDays") // The days are wanted apart from the months.
    private static CalendarDuration duration(String text) {
        String[] dateAndTime = text.split("T", 2);
        Period date = dateAndTime[0].equals("P") ? Period.ZERO : Period.parse(dateAndTime[0]);
        Duration time = dateAndTime.length == 1 ? Duration.ZERO : Duration.parse("PT" + dateAndTime[1]);
        return new CalendarDuration(date.toTotalMonths(), date.getDays(), time.getSeconds(), time.getNano());
    }

    private static String text(JsonNode json) {
        require(json.isTextual());
        return json.asText();
    }

    private static long whole(JsonNode json) {
        require(json.isIntegralNumber() && json.canConvertToLong());
        return json.asLong();
    }

    private static double real(JsonNode json) {
        require(json.isNumber());
        return json.asDouble();
    }

    private static boolean flag(JsonNode json) {
        require(json.isBoolean());
        return json.asBoolean();
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }
}
