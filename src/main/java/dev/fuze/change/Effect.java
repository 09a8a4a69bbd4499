package dev.fuze.change;

/** What a transaction did to an entity. The order is part of the stored format. */
public enum Effect {
    CREATED,
    UPDATED,
    DELETED,
    /** A node that is listed only because it is an end of a changed relationship. */
    UNCHANGED
}
