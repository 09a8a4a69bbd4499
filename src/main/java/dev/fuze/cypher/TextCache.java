package dev.fuze.cypher;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Objects;
import java.util.function.Supplier;

/** Remembers what was worked out from recent texts, up to a total length of text. */
final class TextCache<V> {
    private static final int MOST_CHARS = 1 << 20;
    private static final int ENTRY_OVERHEAD = 64;

    private record Key(String text, Object variant) {}

    private final Cache<Key, V> cache = Caffeine.newBuilder()
            .maximumWeight(MOST_CHARS)
            .<Key, V>weigher((key, _) -> key.text().length() + ENTRY_OVERHEAD)
            .build();

    /** The variant is whatever else the value depends on. */
    V get(String text, Object variant, Supplier<V> compute) {
        return Objects.requireNonNull(cache.get(new Key(text, variant), _ -> compute.get()));
    }
}
