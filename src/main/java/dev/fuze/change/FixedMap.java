package dev.fuze.change;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object with a few known keys, at a fraction of a hash map's size. A value that is a {@link Supplier} is
 * computed when it is first read. For one thread.
 */
final class FixedMap extends AbstractMap<String, Object> {

    private final List<String> keys;
    private final @Nullable Object[] values;

    FixedMap(List<String> keys, @Nullable Object... values) {
        this.keys = keys;
        this.values = values;
    }

    @Override
    public boolean containsKey(Object key) {
        return keys.contains(key);
    }

    @Override
    public @Nullable Object get(Object key) {
        int index = keys.indexOf(key);
        return index < 0 ? null : valueAt(index);
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return keys.size();
            }

            @Override
            public Iterator<Entry<String, Object>> iterator() {
                return new Iterator<>() {
                    private int index;

                    @Override
                    public boolean hasNext() {
                        return index < keys.size();
                    }

                    @Override
                    public Entry<String, Object> next() {
                        return new SimpleImmutableEntry<>(keys.get(index), valueAt(index++));
                    }
                };
            }
        };
    }

    private @Nullable Object valueAt(int index) {
        if (values[index] instanceof Supplier<?> supplier) {
            values[index] = supplier.get();
        }
        return values[index];
    }
}
