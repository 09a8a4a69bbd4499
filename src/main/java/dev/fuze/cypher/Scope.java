package dev.fuze.cypher;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables that are visible at one point of a query. */
record Scope(Map<String, Variable> own, @Nullable Scope outer) {
    static Scope inside(@Nullable Scope outer) {
        return new Scope(new HashMap<>(), outer);
    }

    @Nullable
    Variable find(String name) {
        Variable variable = own.get(name);
        return variable != null || outer == null ? variable : outer.find(name);
    }
}
