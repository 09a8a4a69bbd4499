package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a user's JSON into records, strictly, with errors that name the field. */
public final class Documents {

    private static final ObjectMapper STRICT = Json.MAPPER
            .rebuild()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(
                    DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY,
                    DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();

    private Documents() {}

    public static ObjectNode parse(byte[] json) {
        try {
            if (STRICT.readTree(json) instanceof ObjectNode object) {
                return object;
            }
            throw new InvalidDocumentException("", "the body must be a JSON object");
        } catch (IOException e) {
            throw new InvalidDocumentException("", Failure.describe(Json.unreadable(e)));
        }
    }

    /** Binds and validates. */
    public static <T> T read(JsonNode tree, Class<T> type) {
        T document = bind(tree, type);
        Problems.validate(document);
        return document;
    }

    static <T> T bind(JsonNode tree, Class<T> type) {
        try {
            return STRICT.treeToValue(tree, type);
        } catch (JsonMappingException e) {
            throw new InvalidDocumentException(pathOf(e), explain(e));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String pathOf(JsonMappingException error) {
        String path = "";
        for (var step : error.getPath()) {
            path = Problems.join(path, requireNonNullElse(step.getFieldName(), "[" + step.getIndex() + "]"));
        }
        return path;
    }

    // Jackson's own words name Java types and quote the value, which may be a password.
    private static String explain(JsonMappingException error) {
        return switch (error) {
            case UnrecognizedPropertyException unknown ->
                "is not a known field; the fields here are "
                        + unknown.getKnownPropertyIds().stream()
                                .map(Object::toString)
                                .sorted()
                                .collect(Collectors.joining(", "));
            case InvalidTypeIdException unknown ->
                (unknown.getTypeId() == null
                                ? "type is required"
                                : "the type " + unknown.getTypeId() + " is not supported")
                        + "; the types are "
                        + Stream.of(unknown.getBaseType()
                                        .getRawClass()
                                        .getAnnotation(JsonSubTypes.class)
                                        .value())
                                .map(type -> type.value().getSimpleName())
                                .collect(Collectors.joining(", "));
            case MismatchedInputException mismatch
            when mismatch.getTargetType() != null -> "must be " + expected(mismatch.getTargetType());
            default ->
                error.getCause() instanceof IllegalArgumentException refused
                        ? Failure.describe(refused)
                        : "is out of range";
        };
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return "one of "
                    + Arrays.stream(type.getEnumConstants())
                            .map(Object::toString)
                            .collect(Collectors.joining(", "));
        } else if (type == String.class) {
            return "a string";
        } else if (type == Boolean.class) {
            return "true or false";
        } else if (Number.class.isAssignableFrom(type)) {
            return "a whole number";
        }
        return Collection.class.isAssignableFrom(type) ? "a list" : "an object";
    }
}
