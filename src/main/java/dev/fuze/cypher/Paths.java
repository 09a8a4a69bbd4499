package dev.fuze.cypher;

import java.util.Map;

/**
 * The parts of a value that a query can read: all of it, or only these keys of a map. A value that is no map must be
 * kept as it is.
 */
public record Paths(boolean whole, Map<String, Paths> keys) {
    public static final Paths WHOLE = new Paths(true, Map.of());
    public static final Paths NOTHING = new Paths(false, Map.of());

    public Paths {
        keys = Map.copyOf(keys);
    }
}
