package dev.fuze.plugin;

import dev.fuze.change.UidScheme;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code config} argument of a trigger, checked. {@code given} is the map as it came. */
record TriggerConfig(
        Map<String, Object> given,
        Map<String, Object> params,
        UidScheme uids,
        long order,
        @Nullable String owner,
        boolean deferred,
        boolean feed,
        boolean replication) {

    private static final List<String> KEYS =
            List.of("params", "uidKeys", "uidKey", "uidLabels", "order", "owner", "deferred", "feed", "replication");

    static TriggerConfig of(Map<String, Object> config) {
        for (String key : config.keySet()) {
            if (!KEYS.contains(key)) {
                throw new IllegalArgumentException("Unknown trigger config '" + key + "'; the keys are " + KEYS);
            }
        }
        List<String> uidKeys = new ArrayList<>(names(config, "uidKeys"));
        uidKeys.addAll(names(config, "uidKey"));
        Map<?, ?> params = get(config, "params", Map.class, "a map");
        Long order = get(config, "order", Long.class, "an integer");
        return new TriggerConfig(
                config,
                params == null ? Map.of() : GraphValues.toNeo4j(params),
                new UidScheme(uidKeys, names(config, "uidLabels")),
                order == null ? 0 : order,
                get(config, "owner", String.class, "a string"),
                Boolean.TRUE.equals(get(config, "deferred", Boolean.class, "true or false")),
                Boolean.TRUE.equals(get(config, "feed", Boolean.class, "true or false")),
                Boolean.TRUE.equals(get(config, "replication", Boolean.class, "true or false")));
    }

    private static List<String> names(Map<String, Object> config, String key) {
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

    private static <T> @Nullable T get(Map<String, Object> config, String key, Class<T> type, String expected) {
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
