package dev.fuze.graph;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fuze.change.replica.Stamps;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.temporal.TemporalAccessor;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.types.Entity;
import org.neo4j.driver.types.IsoDuration;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.Path;
import org.neo4j.driver.types.Point;
import org.neo4j.driver.types.Relationship;

/** Writes Neo4j's values as JSON. docs/values.md has the forms. */
public final class GraphJson {

    private GraphJson() {}

    /** Takes what {@link Value#asObject} gives. */
    public static void write(JsonGenerator out, @Nullable Object value) throws IOException {
        switch (value) {
            case null -> out.writeNull();
            case String text -> out.writeString(text);
            case Long number -> out.writeNumber(number);
            case Double number -> out.writeNumber(number);
            case Boolean truth -> out.writeBoolean(truth);
            case byte[] bytes -> out.writeBinary(bytes);
            case Map<?, ?> map -> {
                out.writeStartObject();
                for (var entry : map.entrySet()) {
                    field(out, entry.getKey().toString(), entry.getValue());
                }
                out.writeEndObject();
            }
            case Node node -> writeNode(out, node);
            case Relationship relationship -> writeRelationship(out, relationship);
            case Path path -> {
                out.writeStartObject();
                field(out, "nodes", path.nodes());
                field(out, "relationships", path.relationships());
                out.writeEndObject();
            }
            case Iterable<?> list -> {
                out.writeStartArray();
                for (Object element : list) {
                    write(out, element);
                }
                out.writeEndArray();
            }
            case Point point -> writePoint(out, point);
            case TemporalAccessor _, IsoDuration _ -> out.writeString(value.toString());
            default ->
                throw new Failure.BadData(
                        "Fuze.UnsupportedType",
                        "the result holds a " + value.getClass().getSimpleName() + ", which has no JSON form");
        }
    }

    /** A map from Neo4j with nothing in it but JSON's own types, so that it is the same after it was stored. */
    @SuppressWarnings("unchecked")
    public static Map<String, Object> plain(Map<String, Object> map) {
        if (map.values().stream().allMatch(value -> value instanceof String || value instanceof Long)) {
            return map;
        }
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = Json.MAPPER.createGenerator(bytes)) {
            write(out, map);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Json.read(bytes.toByteArray(), Map.class);
    }

    private static void writeNode(JsonGenerator out, Node node) throws IOException {
        out.writeStartObject();
        field(out, "elementId", node.elementId());
        field(out, "labels", node.labels());
        field(out, "properties", propertiesOf(node));
        out.writeEndObject();
    }

    private static void writeRelationship(JsonGenerator out, Relationship relationship) throws IOException {
        out.writeStartObject();
        field(out, "elementId", relationship.elementId());
        field(out, "type", relationship.type());
        field(out, "startNodeElementId", relationship.startNodeElementId());
        field(out, "endNodeElementId", relationship.endNodeElementId());
        field(out, "properties", propertiesOf(relationship));
        out.writeEndObject();
    }

    private static void writePoint(JsonGenerator out, Point point) throws IOException {
        out.writeStartObject();
        out.writeNumberField("srid", point.srid());
        out.writeNumberField("x", point.x());
        out.writeNumberField("y", point.y());
        if (!Double.isNaN(point.z())) {
            out.writeNumberField("z", point.z());
        }
        out.writeEndObject();
    }

    private static void field(JsonGenerator out, String name, @Nullable Object value) throws IOException {
        out.writeFieldName(name);
        write(out, value);
    }

    /** Without the stamps that replication keeps on an entity. */
    private static Map<String, Object> propertiesOf(Entity entity) {
        if (!entity.containsKey(Stamps.PROPERTY)) {
            return entity.asMap();
        }
        var properties = new LinkedHashMap<>(entity.asMap());
        properties.remove(Stamps.PROPERTY);
        return properties;
    }
}
