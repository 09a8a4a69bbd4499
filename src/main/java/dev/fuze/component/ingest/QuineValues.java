package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fuze.change.NestedValues;
import dev.fuze.change.QuineIds;
import dev.fuze.cypher.Paths;
import dev.fuze.graph.GraphJson;
import dev.fuze.graph.JsonParameter;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.SimpleQueryRunner;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.Relationship;

/** Gives the values of one transaction the forms in which Quine shows them. */
public final class QuineValues {

    private final SimpleQueryRunner transaction;
    private final Map<Long, List<Consumer<String>>> unnamedEnds = new HashMap<>();

    public QuineValues(SimpleQueryRunner transaction) {
        this.transaction = transaction;
    }

    public byte[] toJson(@Nullable Object value) {
        return write(plain(value));
    }

    /** As {@link #plain}, with the ends of its relationships named at once. */
    @Nullable
    Object complete(@Nullable Object value) {
        Object plain = plain(value);
        nameEnds();
        return plain;
    }

    /** Takes what {@link #plain} gave. */
    byte[] write(@Nullable Object plain) {
        nameEnds();
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = Json.MAPPER.createGenerator(bytes)) {
            GraphJson.write(out, plain);
        } catch (IOException e) {
            throw new Failure.BadData("Fuze.OverLimit", "the result cannot be written as JSON: " + Failure.describe(e));
        }
        return bytes.toByteArray();
    }

    private void nameEnds() {
        if (!unnamedEnds.isEmpty()) {
            transaction
                    .run(
                            "MATCH (n:%s) WHERE id(n) IN $ids RETURN id(n), n.%s"
                                    .formatted(QuineIds.LABEL, QuineIds.PROPERTY),
                            Map.of("ids", List.copyOf(unnamedEnds.keySet())))
                    .forEachRemaining(row -> unnamedEnds
                            .getOrDefault(row.get(0).asLong(), List.of())
                            .forEach(end -> end.accept(row.get(1).asString())));
            unnamedEnds.clear();
        }
    }

    @SuppressWarnings("deprecation") // id() gives these numbers for nodes that have no Quine id
    @Nullable
    Object plain(@Nullable Object value) {
        var json = new LinkedHashMap<String, @Nullable Object>();
        switch (value) {
            case Node node -> {
                json.put(
                        "id",
                        node.get(QuineIds.PROPERTY).isNull()
                                ? node.id()
                                : node.get(QuineIds.PROPERTY).asObject());
                var labels = new ArrayList<String>();
                node.labels().forEach(labels::add);
                json.put(
                        "labels",
                        labels.stream()
                                .filter(label -> !label.startsWith(QuineIds.LABEL))
                                .toList());
                json.put("properties", plain(node.asMap()));
            }
            case Relationship edge -> {
                Map.of("start", edge.startNodeId(), "end", edge.endNodeId()).forEach((end, id) -> {
                    json.put(end, id);
                    unnamedEnds.computeIfAbsent(id, _ -> new ArrayList<>()).add(uuid -> json.put(end, uuid));
                });
                json.put("name", edge.type());
                json.put("properties", plain(edge.asMap()));
            }
            case org.neo4j.driver.types.Path path -> {
                var parts = new ArrayList<Object>(List.of(path.start()));
                path.forEach(segment -> parts.addAll(List.of(segment.relationship(), segment.end())));
                return plain(parts);
            }
            case Map<?, ?> map ->
                map.forEach((key, entry) -> {
                    if (!key.equals(QuineIds.PROPERTY)) {
                        json.put(key.toString(), plain(entry));
                    }
                });
            case List<?> list -> {
                return list.stream().map(this::plain).toList();
            }
            case null, default -> {
                return value instanceof String text && NestedValues.isNested(text) ? nested(text) : value;
            }
        }
        return json;
    }

    private static @Nullable Object nested(String text) {
        try {
            return JsonParameter.read(text.getBytes(UTF_8), Paths.WHOLE);
        } catch (Failure.BadData _) {
            return text;
        }
    }
}
