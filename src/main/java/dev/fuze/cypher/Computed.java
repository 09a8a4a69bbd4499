package dev.fuze.cypher;

import dev.fuze.change.NestedValues;
import dev.fuze.change.QuineIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An expression of literals and paths into parameters, which Fuze works out itself and so needs no plugin for. */
sealed interface Computed {

    @Nullable
    Object evaluate(Map<String, ? extends @Nullable Object> parameters);

    /** A path that leads through a value which has no parts. */
    final class NoSuchPart extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NoSuchPart(Object key) {
            super("the record has no map or list where the query reads " + key, null, false, false);
        }
    }

    record Constant(@Nullable Object value) implements Computed {
        @Override
        public @Nullable Object evaluate(Map<String, ? extends @Nullable Object> parameters) {
            return value;
        }
    }

    record Parameter(String name) implements Computed {
        @Override
        public @Nullable Object evaluate(Map<String, ? extends @Nullable Object> parameters) {
            return parameters.get(name);
        }
    }

    record Part(Computed whole, Object key) implements Computed {
        @Override
        public @Nullable Object evaluate(Map<String, ? extends @Nullable Object> parameters) {
            return switch (whole.evaluate(parameters)) {
                case null -> null;
                case Map<?, ?> map when key instanceof String -> map.get(key);
                case List<?> list
                when key instanceof Long index ->
                    index < -list.size() || index >= list.size() ? null : list.get(Math.floorMod(index, list.size()));
                default -> throw new NoSuchPart(key);
            };
        }
    }

    record ListOf(List<Computed> elements) implements Computed {
        @Override
        public List<@Nullable Object> evaluate(Map<String, ? extends @Nullable Object> parameters) {
            var values = new ArrayList<@Nullable Object>(elements.size());
            elements.forEach(element -> values.add(element.evaluate(parameters)));
            return values;
        }
    }

    record MapOf(List<String> keys, List<Computed> values) implements Computed {
        @Override
        public Object evaluate(Map<String, ? extends @Nullable Object> parameters) {
            var map = new HashMap<String, @Nullable Object>();
            for (int i = 0; i < keys.size(); i++) {
                map.put(keys.get(i), values.get(i).evaluate(parameters));
            }
            return map;
        }
    }

    record IdFrom(ListOf arguments) implements Computed {
        @Override
        public @Nullable Object evaluate(Map<String, ? extends @Nullable Object> parameters) {
            try {
                return QuineIds.from(arguments.evaluate(parameters));
            } catch (NoSuchPart _) {
                return null;
            }
        }
    }

    record IdBytes(Computed id) implements Computed {
        @Override
        public @Nullable Object evaluate(Map<String, ? extends @Nullable Object> parameters) {
            return id.evaluate(parameters) instanceof String uuid ? QuineIds.bytes(uuid) : null;
        }
    }

    /** One property's value, or a map of properties, as it is stored. */
    record Stored(Computed value, boolean isProperties) implements Computed {
        @Override
        public @Nullable Object evaluate(Map<String, ? extends @Nullable Object> parameters) {
            try {
                Object given = value.evaluate(parameters);
                return isProperties ? NestedValues.properties(given) : NestedValues.stored(given);
            } catch (NoSuchPart e) {
                // A guard may keep the query from this value. If not, Neo4j refuses the nested map and quotes it.
                return Map.of("error", Map.of("cause", String.valueOf(e.getMessage())));
            }
        }
    }
}
