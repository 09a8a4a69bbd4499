package dev.fuze.cypher;

import java.util.EnumSet;
import java.util.Set;

/**
 * What is known of a value before the query runs.
 *
 * @param shape what it is for certain
 * @param holds what it may be or contain
 */
record Kind(Shape shape, Set<Content> holds) {
    enum Shape {
        ENTITY,
        PATH,
        LIST,
        UNKNOWN
    }

    enum Content {
        NODE,
        RELATIONSHIP,
        PATH,
        /** A map with any of the others in it. */
        MAP
    }

    static final Kind PLAIN = new Kind(Shape.UNKNOWN, Set.of());
    static final Kind ANY = new Kind(Shape.UNKNOWN, Set.of(Content.values()));
    static final Kind NODE = new Kind(Shape.ENTITY, Set.of(Content.NODE));
    static final Kind RELATIONSHIP = new Kind(Shape.ENTITY, Set.of(Content.RELATIONSHIP));
    static final Kind PATH = new Kind(Shape.PATH, Set.of(Content.PATH));

    Kind as(Shape other) {
        return new Kind(other, holds);
    }

    Kind or(Kind other) {
        Set<Content> both = EnumSet.noneOf(Content.class);
        both.addAll(holds);
        both.addAll(other.holds);
        return new Kind(Shape.UNKNOWN, both);
    }

    Kind inMap() {
        return holds.isEmpty() ? PLAIN : or(new Kind(Shape.UNKNOWN, Set.of(Content.MAP)));
    }

    /** The kind of a value under one of its keys. A stored property is always plain. */
    Kind property() {
        return holds.contains(Content.MAP) ? as(Shape.UNKNOWN) : PLAIN;
    }

    boolean mayHoldPath() {
        return holds.contains(Content.PATH);
    }

    boolean mayHoldNode() {
        return holds.contains(Content.NODE) || mayHoldPath();
    }
}
