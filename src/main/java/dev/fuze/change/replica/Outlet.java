package dev.fuze.change.replica;

import dev.fuze.change.UidScheme;

/** How one replication trigger names entities, and which it selects. */
public record Outlet(UidScheme scheme, Selection selection) {
    /** Keys always go along. */
    boolean carries(Field field) {
        return field.isLabel()
                || selection.takesProperty(field.name())
                || scheme.keys().contains(field.name());
    }

    boolean isSelective() {
        return !selection.equals(Selection.ALL);
    }
}
