package dev.fuze.graph;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.fuze.cypher.Paths;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON as a Cypher parameter, leaving out what the query cannot read. */
public final class JsonParameter {

    private JsonParameter() {}

    /** Bytes that are not exactly one JSON value are {@link Failure.BadData}. */
    public static @Nullable Object read(byte @Nullable [] json, Paths wanted) {
        try (JsonParser in = Json.MAPPER.createParser(requireNonNullElse(json, new byte[0]))) {
            if (in.nextToken() == null) {
                throw new Failure.BadData("Fuze.NotJson", "not JSON: the message is empty");
            }
            Object value = value(in, wanted);
            if (in.nextToken() != null) {
                throw new Failure.BadData("Fuze.NotJson", "not JSON: more follows the first value");
            }
            return value;
        } catch (IOException e) {
            throw Json.unreadable(e);
        }
    }

    private static @Nullable Object value(JsonParser in, Paths wanted) throws IOException {
        return switch (in.currentToken()) {
            case START_OBJECT -> object(in, wanted);
            case START_ARRAY -> array(in);
            case VALUE_STRING -> in.getText();
            case VALUE_NUMBER_INT -> integer(in);
            case VALUE_NUMBER_FLOAT -> in.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            default -> null;
        };
    }

    private static Map<String, @Nullable Object> object(JsonParser in, Paths wanted) throws IOException {
        var object = new LinkedHashMap<String, @Nullable Object>();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            Paths below = wanted.whole() ? wanted : wanted.keys().get(name);
            in.nextToken();
            if (below == null) {
                in.skipChildren();
            } else {
                object.put(name, value(in, below));
            }
        }
        return object;
    }

    private static List<@Nullable Object> array(JsonParser in) throws IOException {
        var array = new ArrayList<@Nullable Object>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            array.add(value(in, Paths.WHOLE));
        }
        return array;
    }

    private static long integer(JsonParser in) throws IOException {
        if (in.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            throw new Failure.BadData(
                    "Fuze.OverLimit",
                    "the integer at " + in.getParsingContext().pathAsPointer() + " does not fit Neo4j's 64 bits");
        }
        return in.getLongValue();
    }
}
