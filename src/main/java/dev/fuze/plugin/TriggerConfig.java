package dev.fuze.plugin;

import dev.fuze.change.UidScheme;
import dev.fuze.change.replica.Outlet;
import dev.fuze.change.replica.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code config} argument of a trigger, checked. {@code given} is the map as it came. */
record TriggerConfig(
        Map<String, Object> given,
        Map<String, Object> params,
        UidScheme uids,
        Selection selection,
        long order,
        @Nullable String owner,
        boolean deferred,
        boolean feed,
        boolean replication) {

    private static final List<String> KEYS = List.of(
            "params", "uidKeys", "uidKey", "uidLabels", "order", "owner", "deferred", "feed", "replication", "select");
    private static final List<String> SELECT_KEYS = List.of(
            "labels", "relationshipTypes", "properties", "excludedProperties", "nodeWhere", "relationshipWhere");

    static TriggerConfig of(Map<String, Object> config) {
        requireKnown(config, KEYS);
        List<String> uidKeys = new ArrayList<>(names(config, "uidKeys"));
        uidKeys.addAll(names(config, "uidKey"));
        Map<?, ?> params = get(config, "params", Map.class, "a map");
        Long order = get(config, "order", Long.class, "an integer");
        return new TriggerConfig(
                config,
                params == null ? Map.of() : GraphValues.toNeo4j(params),
                new UidScheme(uidKeys, names(config, "uidLabels")),
                selection(get(config, "select", Map.class, "a map")),
                order == null ? 0 : order,
                get(config, "owner", String.class, "a string"),
                Boolean.TRUE.equals(get(config, "deferred", Boolean.class, "true or false")),
                Boolean.TRUE.equals(get(config, "feed", Boolean.class, "true or false")),
                Boolean.TRUE.equals(get(config, "replication", Boolean.class, "true or false")));
    }

    Outlet outlet() {
        return new Outlet(uids, selection);
    }

    private static Selection selection(@Nullable Map<?, ?> select) {
        if (select == null) {
            return Selection.ALL;
        }
        requireKnown(select, SELECT_KEYS);
        Function<String, @Nullable List<String>> list = key -> select.get(key) == null ? null : names(select, key);
        return new Selection(
                list.apply("labels"),
                list.apply("relationshipTypes"),
                list.apply("properties"),
                list.apply("excludedProperties"),
                get(select, "nodeWhere", String.class, "a string"),
                get(select, "relationshipWhere", String.class, "a string"));
    }

    private static void requireKnown(Map<?, ?> config, List<String> keys) {
        for (Object key : config.keySet()) {
            if (!keys.contains(key.toString())) {
                throw new IllegalArgumentException("Unknown trigger config '" + key + "'; the keys are " + keys);
            }
        }
    }

    private static List<String> names(Map<?, ?> config, String key) {
        Object value = config.get(key);
        if (value == null) {
            return List.of();
        }
        List<?> items = value instanceof String[] array
                ? List.of(array)
                : value instanceof List<?> list ? list : List.of(value);
        if (!items.stream().allMatch(String.class::isInstance)) {
            throw invalid(key, "a string or a list of strings");
        }
        return items.stream().map(String.class::cast).toList();
    }

    private static <T> @Nullable T get(Map<?, ?> config, String key, Class<T> type, String expected) {
        Object value = config.get(key);
        if (value != null && !type.isInstance(value)) {
            throw invalid(key, expected);
        }
        return type.cast(value);
    }

    private static IllegalArgumentException invalid(String key, String expected) {
        return new IllegalArgumentException("The trigger config '" + key + "' must be " + expected);
    }
}
