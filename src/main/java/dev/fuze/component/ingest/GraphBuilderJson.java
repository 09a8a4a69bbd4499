package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.fuze.component.ingest.Entities.Edge;
import dev.fuze.component.ingest.Entities.Entity;
import dev.fuze.component.ingest.Entities.Node;
import dev.fuze.message.Json;
import dev.fuze.policy.ingest.GraphModel;
import dev.fuze.policy.ingest.GraphModel.EdgeType;
import dev.fuze.policy.ingest.GraphModel.EntityType;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.types.IsoDuration;
import org.neo4j.driver.types.Point;

/** Writes entities in GraphBuilder's format, which repeats the whole model each time. */
final class GraphBuilderJson {

    private final String name;
    private final RawValue model;

    GraphBuilderJson(String name, GraphModel model) {
        this.name = name;
        Map<String, Object> edges = describe(model.edges());
        edges.put("directionMap", byName(model.edges(), EdgeType::directionCode));
        edges.put("vertexes", byName(model.edges(), edge -> List.of(edge.from(), edge.to())));
        this.model =
                new RawValue(new String(Json.bytes(Map.of("nodes", describe(model.nodes()), "edges", edges)), UTF_8));
    }

    ObjectNode of(Entities entities) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        ObjectNode graph =
                json.putObject("graph").put("id", name).put("modelId", name).putRawValue("model", model);
        ObjectNode nodes = graph.putObject("nodes");
        ObjectNode edges = graph.putObject("edges");
        entities.nodes().forEach(node -> fill(nodes.withObjectProperty(id(node)), node));
        for (Edge edge : entities.edges()) {
            String id = String.join("_", edge.type().name(), hash(edge), hash(edge.from()), hash(edge.to()));
            fill(edges.withObjectProperty(id), edge)
                    .put("from", id(edge.from()))
                    .put("to", id(edge.to()));
        }
        return json;
    }

    private static ObjectNode fill(ObjectNode json, Entity entity) {
        EntityType type = entity.type();
        json.put("type", type.name())
                .putPOJO("keyAttributeName", type.key().isEmpty() ? null : type.key())
                .putPOJO(
                        "key",
                        entity.key().stream().map(GraphBuilderJson::plain).toList());
        ObjectNode attributes = json.withObjectProperty("attributes");
        type.dataTypes().forEach((attribute, dataType) -> {
            Object value = entity.attributes().get(attribute);
            if (value != null) {
                attributes
                        .putObject(attribute)
                        .put("name", attribute)
                        .putPOJO("value", plain(value))
                        .put("type", dataType.toString());
            }
        });
        return json;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        return switch (value) {
            case LocalDate date -> date + "T00:00:00Z";
            case ZonedDateTime time -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
            case TemporalAccessor _, IsoDuration _, Point _ -> String.valueOf(value);
            case List<?> list -> list.stream().map(GraphBuilderJson::plain).toList();
            case null, default -> value;
        };
    }

    private static String id(Node node) {
        return node.type().name() + "_" + hash(node);
    }

    private static String hash(Entity entity) {
        String key = entity.key().stream().map(GraphBuilderJson::asGoWrites).collect(Collectors.joining());
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(key.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The ids are hashes of Go's JSON, which escapes more than Jackson's and writes 14.0 as 14. */
    private static String asGoWrites(@Nullable Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        String json = new String(Json.bytes(plain(value)), UTF_8);
        for (char special : new char[] {'&', '<', '>', 0x2028, 0x2029}) {
            json = json.replace(String.valueOf(special), "\\u" + HexFormat.of().toHexDigits(special));
        }
        return json;
    }

    private static Map<String, Object> describe(List<? extends EntityType> types) {
        var json = new LinkedHashMap<String, Object>();
        json.put("types", types.stream().map(EntityType::name).toList());
        json.put("keyMap", byName(types, EntityType::key));
        json.put("attrTypeMap", byName(types, type -> {
            var names = new LinkedHashMap<String, String>();
            type.dataTypes().forEach((attribute, dataType) -> names.put(attribute, dataType.toString()));
            return names;
        }));
        return json;
    }

    private static <T extends EntityType> Map<String, Object> byName(List<T> types, Function<T, Object> value) {
        var json = new LinkedHashMap<String, Object>();
        types.forEach(type -> json.put(type.name(), value.apply(type)));
        return json;
    }
}
