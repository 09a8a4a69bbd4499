package dev.fuze.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** The schema of a body or an answer. */
@FunctionalInterface
interface Shape {

    ObjectNode in(Schemas schemas);

    Shape ANYTHING = _ -> Schemas.node();
    Shape TEXT = of(String.class);
    Shape EMPTY = _ -> Schemas.typed("object").put("additionalProperties", false);

    static Shape of(Class<?> type) {
        return schemas -> schemas.of(type);
    }

    /** A record's fields, to which others can be added. */
    static Shape fieldsOf(Class<?> record) {
        return schemas -> schemas.fieldsOf(record);
    }

    /** An object with this one field. */
    static Shape field(String name, Shape value) {
        return EMPTY.with(name, value);
    }

    default Shape with(String name, Shape value) {
        return schemas -> Schemas.add(in(schemas), name, value.in(schemas), true);
    }

    default Shape withOptional(String name, Shape value) {
        return schemas -> Schemas.add(in(schemas), name, Schemas.orNull(value.in(schemas)), false);
    }

    default Shape list() {
        return schemas -> Schemas.typed("array").set("items", in(schemas));
    }

    default Shape byName() {
        return schemas -> Schemas.typed("object").set("additionalProperties", in(schemas));
    }

    default Shape or(Shape other) {
        return schemas -> Schemas.anyOf(Stream.of(in(schemas), other.in(schemas)));
    }

    default Shape named(String name) {
        return schemas -> schemas.named(name, () -> in(schemas));
    }
}
