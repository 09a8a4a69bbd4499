package dev.fuze.api;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Json;
import dev.fuze.policy.Interval;
import dev.fuze.policy.Policy;
import dev.fuze.policy.Problems;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Derives JSON Schema 2020-12 from records. As in {@link Problems}, a field is required unless it is {@code @Nullable} or
 * the record's constructor gives it a default, which no library's generator can see.
 */
final class Schemas {

    private final ObjectNode definitions = node();
    private final String place;

    /** The place is where in its document the caller puts the {@link #definitions}. */
    Schemas(String place) {
        this.place = place;
    }

    static ObjectNode node() {
        return Json.MAPPER.createObjectNode();
    }

    static ObjectNode typed(String type) {
        return node().put("type", type);
    }

    static ObjectNode anyOf(Stream<ObjectNode> choices) {
        ObjectNode schema = node();
        choices.forEach(schema.putArray("anyOf")::add);
        return schema;
    }

    static ObjectNode orNull(ObjectNode schema) {
        if (!schema.path("type").isTextual() || schema.has("enum")) {
            return schema.isEmpty() ? schema : anyOf(Stream.of(schema, typed("null")));
        }
        String type = schema.path("type").asText();
        schema.putArray("type").add(type).add("null");
        return schema;
    }

    ObjectNode definitions() {
        return definitions;
    }

    /** Gives a reference. The definition is made once, and may refer to itself. */
    ObjectNode named(String name, Supplier<ObjectNode> definition) {
        if (!definitions.has(name)) {
            definitions.putObject(name).setAll(definition.get());
        }
        return node().put("$ref", place + name);
    }

    ObjectNode of(java.lang.reflect.Type type) {
        JavaType full = Json.MAPPER.constructType(type);
        Class<?> raw = full.getRawClass();
        if (raw == Policy.class) {
            return PolicySchema.in(this);
        } else if (raw == Interval.class) {
            return anyOf(Stream.of(typed("integer"), typed("string")))
                    .put("description", "Milliseconds, or a text such as 60s.");
        } else if (full.isCollectionLikeType()) {
            return typed("array").set("items", of(full.getContentType()));
        } else if (full.isMapLikeType()) {
            return typed("object").set("additionalProperties", of(full.getContentType()));
        } else if (raw.isEnum()) {
            return typed("string").set("enum", Json.MAPPER.valueToTree(raw.getEnumConstants()));
        } else if (raw.isRecord()) {
            return named(nameOf(raw), () -> fieldsOf(raw));
        } else if (raw.isAnnotationPresent(JsonSubTypes.class)) {
            return named(
                    nameOf(raw),
                    () -> anyOf(Stream.of(raw.getAnnotation(JsonSubTypes.class).value())
                            .map(kind -> of(kind.value()))));
        }
        return switch (raw.getSimpleName()) {
            case "String" -> typed("string");
            case "byte[]" -> typed("string").put("contentEncoding", "base64");
            case "boolean", "Boolean" -> typed("boolean");
            case "int", "Integer", "long", "Long" -> typed("integer");
            case "double", "Double" -> typed("number");
            case "ObjectNode" -> typed("object");
            default -> node();
        };
    }

    /** A record's own schema, for a caller to add to. */
    ObjectNode fieldsOf(Class<?> record) {
        ObjectNode schema = typed("object").put("additionalProperties", false);
        var annotations = Json.MAPPER
                .getDeserializationConfig()
                .introspectClassAnnotations(record)
                .getClassAnnotations();
        JsonTypeInfo tag = annotations.get(JsonTypeInfo.class);
        if (tag != null) {
            add(schema, tag.property(), node().put("const", record.getSimpleName()), true);
        }
        addComponents(schema, record);
        JsonIgnoreProperties ignored = annotations.get(JsonIgnoreProperties.class);
        if (ignored != null) {
            Stream.of(ignored.value()).forEach(name -> add(schema, name, node().put("readOnly", true), false));
        }
        return schema;
    }

    static ObjectNode add(ObjectNode object, String name, ObjectNode field, boolean required) {
        object.withObjectProperty("properties").set(name, field);
        object.withArrayProperty("required").removeIf(other -> other.asText().equals(name));
        if (required) {
            object.withArrayProperty("required").add(name);
        }
        return object;
    }

    private void addComponents(ObjectNode schema, Class<?> record) {
        Map<String, Object> defaults = defaultsOf(record);
        boolean omitsEmpty = omitsEmpty(record.getAnnotation(JsonInclude.class));
        for (RecordComponent part : record.getRecordComponents()) {
            var accessor = part.getAccessor();
            if (accessor.isAnnotationPresent(JsonUnwrapped.class)) {
                addComponents(schema, part.getType());
                continue;
            }
            Object fallback = defaults.get(part.getName());
            boolean nullable = fallback != null || part.getAnnotatedType().isAnnotationPresent(Nullable.class);
            ObjectNode field = nullable ? orNull(of(part.getGenericType())) : of(part.getGenericType());
            if (fallback != null) {
                field.set("default", Json.MAPPER.valueToTree(fallback));
            }
            boolean omitted = omitsEmpty(accessor.getAnnotation(JsonInclude.class));
            add(schema, part.getName(), field, !nullable && !omitted && !(omitsEmpty && part.getType() == Map.class));
            JsonAlias aliases = accessor.getAnnotation(JsonAlias.class);
            if (aliases != null) {
                Stream.of(aliases.value()).forEach(alias -> add(schema, alias, field, false));
            }
        }
    }

    private static boolean omitsEmpty(@Nullable JsonInclude rule) {
        return rule != null && rule.value() == JsonInclude.Include.NON_EMPTY;
    }

    /** What the record's constructor makes of nothing. */
    private static Map<String, Object> defaultsOf(Class<?> record) {
        RecordComponent[] parts = record.getRecordComponents();
        var defaults = new HashMap<String, Object>();
        try {
            Object blank = record.getDeclaredConstructor(
                            Stream.of(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(new Object[parts.length]);
            for (RecordComponent part : parts) {
                Optional.ofNullable(part.getAccessor().invoke(blank))
                        .ifPresent(value -> defaults.put(part.getName(), value));
            }
        } catch (ReflectiveOperationException | IllegalArgumentException _) {
            // Only what Fuze reads has defaults, and every such record takes nulls.
        }
        return defaults;
    }

    private static String nameOf(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return outer == null ? type.getSimpleName() : nameOf(outer) + "." + type.getSimpleName();
    }
}
