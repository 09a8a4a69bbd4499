package dev.fuze.change;

import org.jspecify.annotations.Nullable;

/** One property's values on both sides of a transaction, in the types of {@link ValueType}; null where it is absent. */
public record PropertyChange(
        String key, @Nullable Object before, @Nullable Object after) {}
