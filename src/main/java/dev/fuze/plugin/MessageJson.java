package dev.fuze.plugin;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fuze.change.JsonValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Path;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.impl.util.DefaultValueMapper;
import org.neo4j.values.AnyValue;
import org.neo4j.values.virtual.ListValue;
import org.neo4j.values.virtual.MapValue;

/** Cypher values as the JSON of a message. */
final class MessageJson {

    private static final ObjectMapper JSON = new ObjectMapper();

    private final DefaultValueMapper javaValues;

    MessageJson(Transaction transaction) {
        javaValues = new DefaultValueMapper(Kernel.unwrap(transaction));
    }

    static byte[] toBytes(Map<?, ?> json) {
        try {
            return JSON.writeValueAsBytes(json);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("The message cannot be written as JSON: " + e.getOriginalMessage());
        }
    }

    /** As wherever Cypher wants a map, a node or a relationship stands for its properties. */
    Map<?, ?> object(AnyValue value, String role) {
        if (value instanceof MapValue map) {
            return of(map);
        } else if (value.map(javaValues) instanceof Entity entity) {
            return properties(entity);
        }
        throw new IllegalArgumentException(
                "The " + role + " of " + BrokerProcedures.SEND + " must be a map, not " + value.getTypeName());
    }

    private Map<String, ?> of(MapValue map) {
        if (map instanceof JsonMapValue view) {
            return view.json();
        }
        Map<String, Object> json = new LinkedHashMap<>();
        map.foreach((key, value) -> json.put(key, ofValue(value)));
        return json;
    }

    private @Nullable Object ofValue(AnyValue value) {
        if (value instanceof MapValue map) {
            return of(map);
        } else if (value instanceof ListValue list) {
            List<@Nullable Object> json = new ArrayList<>();
            list.forEach(item -> json.add(ofValue(item)));
            return json;
        }
        return ofJava(value.map(javaValues));
    }

    private static @Nullable Object ofJava(@Nullable Object value) {
        if (value instanceof Entity entity) {
            return ofEntity(entity);
        } else if (value instanceof Path path) {
            return new TreeMap<>(Map.of("nodes", ofAll(path.nodes()), "relationships", ofAll(path.relationships())));
        } else if (value instanceof List<?> list) {
            return ofAll(list);
        }
        Object property = GraphValues.fromNeo4j(value);
        return property == null ? null : JsonValues.of(property);
    }

    private static List<@Nullable Object> ofAll(Iterable<?> values) {
        List<@Nullable Object> json = new ArrayList<>();
        values.forEach(value -> json.add(ofJava(value)));
        return json;
    }

    private static Map<String, Object> properties(Entity entity) {
        Map<String, Object> properties = new TreeMap<>();
        entity.getAllProperties().forEach((key, value) -> properties.put(key, ofJava(value)));
        properties.keySet().removeIf(OwnNodes::isHiddenKey);
        return properties;
    }

    private static Object ofEntity(Entity entity) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("id", entity.getElementId());
        try {
            if (entity instanceof Relationship link) {
                json.put("type", link.getType().name());
                json.put("start", link.getStartNode().getElementId());
                json.put("end", link.getEndNode().getElementId());
            } else {
                List<String> labels = new ArrayList<>();
                ((Node) entity).getLabels().forEach(label -> labels.add(label.name()));
                labels.removeIf(OwnNodes::isHiddenLabel);
                json.put("labels", labels);
            }
            json.put("properties", properties(entity));
        } catch (NotFoundException e) {
            json.put("deleted", true);
        }
        return json;
    }
}
