package dev.fuze.change;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for values that a Neo4j property cannot hold: a map, or a list that is nested, mixed or has a null, is
 * stored as its JSON text followed by a tab. Any JSON parser skips the tab, and it tells the value from a string.
 */
public final class NestedValues {

    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

    private NestedValues() {}

    /** What is stored for a value. */
    public static @Nullable Object stored(@Nullable Object value) {
        if (value instanceof Map<?, ?> || (value instanceof List<?> list && !fitsAProperty(list))) {
            var json = new StringBuilder();
            write(value, json);
            return json.append('\t').toString();
        }
        return value;
    }

    /** What is stored for each entry of a map of properties. No entry may stand in for the node's id. */
    public static @Nullable Object properties(@Nullable Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            return value;
        }
        var properties = new LinkedHashMap<Object, @Nullable Object>();
        map.forEach((key, entry) -> properties.put(key, stored(entry)));
        properties.remove(QuineIds.PROPERTY);
        return properties;
    }

    /** Whether a stored string has the form that {@link #stored} gives. */
    public static boolean isNested(String stored) {
        return stored.endsWith("}\t") ? stored.startsWith("{") : stored.endsWith("]\t") && stored.startsWith("[");
    }

    private static boolean fitsAProperty(List<?> list) {
        Object first = list.isEmpty() ? "" : list.get(0);
        if (first == null
                || first instanceof Map<?, ?>
                || first instanceof List<?>
                || first.getClass().isArray()) {
            return false;
        }
        return list.stream().allMatch(first.getClass()::isInstance)
                || list.stream().allMatch(NestedValues::isExactAsDouble);
    }

    private static boolean isExactAsDouble(@Nullable Object value) {
        return value instanceof Double
                || (value instanceof Long number && number >= -LARGEST_EXACT_DOUBLE && number <= LARGEST_EXACT_DOUBLE);
    }

    private static void write(@Nullable Object value, StringBuilder json) {
        String separator = "";
        if (value instanceof Map<?, ?> map) {
            json.append('{');
            // Sorted, so that equal maps are equal text.
            for (var entry : new TreeMap<Object, Object>(map).entrySet()) {
                quote(entry.getKey().toString(), json.append(separator));
                write(entry.getValue(), json.append(':'));
                separator = ",";
            }
            json.append('}');
        } else if (value instanceof List<?> list) {
            json.append('[');
            for (Object element : list) {
                write(element, json.append(separator));
                separator = ",";
            }
            json.append(']');
        } else {
            Object plain = value == null ? null : JsonValues.of(value);
            if (plain instanceof String text) {
                quote(text, json);
            } else if (plain instanceof Map<?, ?> || plain instanceof List<?>) {
                write(plain, json);
            } else {
                json.append(plain);
            }
        }
    }

    private static void quote(String text, StringBuilder json) {
        json.append('"');
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next < ' ') {
                json.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                json.append(next == '"' || next == '\\' ? "\\" : "").append(next);
            }
        }
        json.append('"');
    }
}
