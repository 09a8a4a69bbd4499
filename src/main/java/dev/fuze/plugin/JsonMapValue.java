package dev.fuze.plugin;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.function.ThrowingBiConsumer;
import org.neo4j.values.AnyValue;
import org.neo4j.values.storable.Values;
import org.neo4j.values.virtual.MapValue;
import org.neo4j.values.virtual.VirtualValues;

/** A JSON object as a Cypher map, converted only where it is read. So txData passes through a statement uncopied. */
final class JsonMapValue extends MapValue {

    private static final long WRAPPER_BYTES = 16;

    private final Map<String, ?> json;

    JsonMapValue(Map<String, ?> json) {
        this.json = json;
    }

    Map<String, ?> json() {
        return json;
    }

    @Override
    public Iterable<String> keySet() {
        return json.keySet();
    }

    @Override
    public <E extends Exception> void foreach(ThrowingBiConsumer<String, AnyValue, E> consumer) throws E {
        for (Map.Entry<String, ?> entry : json.entrySet()) {
            consumer.accept(entry.getKey(), wrap(entry.getValue()));
        }
    }

    @Override
    public boolean containsKey(String key) {
        return json.containsKey(key);
    }

    @Override
    public AnyValue get(String key) {
        return wrap(json.get(key));
    }

    @Override
    public int size() {
        return json.size();
    }

    @Override
    public boolean isEmpty() {
        return json.isEmpty();
    }

    @Override
    public long estimatedHeapUsage() {
        return WRAPPER_BYTES;
    }

    @SuppressWarnings("unchecked")
    private static AnyValue wrap(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return new JsonMapValue((Map<String, ?>) map);
        } else if (value instanceof List<?> list) {
            return VirtualValues.list(list.stream().map(JsonMapValue::wrap).toArray(AnyValue[]::new));
        }
        return Values.of(value);
    }
}
