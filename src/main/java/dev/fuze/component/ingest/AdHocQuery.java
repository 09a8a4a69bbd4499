package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fuze.change.NestedValues;
import dev.fuze.change.QuineIds;
import dev.fuze.component.Plugin;
import dev.fuze.cypher.Paths;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.QuineQuery;
import dev.fuze.graph.ErrorPlace;
import dev.fuze.graph.Graph;
import dev.fuze.graph.GraphJson;
import dev.fuze.graph.JsonParameter;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Result;
import org.neo4j.driver.SimpleQueryRunner;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.Relationship;

/** Runs one statement in Quine's Cypher, and answers as Quine does. */
public final class AdHocQuery {

    private static final int MOST_ROWS = 100_000;

    private final Map<Long, List<Consumer<String>>> unnamedEnds = new HashMap<>();

    private AdHocQuery() {}

    /** Gives JSON with {@code columns} and {@code results}. A fault of the statement is {@link Failure.BadData}. */
    public static byte[] run(Graph graph, String text, Map<String, ? extends @Nullable Object> given) {
        QuineQuery quine = QuineQuery.adHoc(text, Plugin.instance(graph).isPresent());
        Query asWritten = Query.analyse(text);
        asWritten.parameters().stream()
                .filter(name -> !given.containsKey(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new Failure.BadData("Fuze.BadQuery", "uses $" + name + ", which is not among the parameters");
                });
        if (asWritten.needsOwnTransaction()) {
            throw new Failure.BadData("Fuze.BadQuery", "IN TRANSACTIONS is not supported here");
        }
        if (quine.needsIdIndex()) {
            new Schema(graph).requireQuineIds();
        }
        Map<String, @Nullable Object> parameters = quine.compute(given);
        parameters.putAll(given);
        String statement = graph.prepare(quine.text()).text();
        try {
            return graph.transaction(AccessMode.WRITE, transaction -> {
                byte[] answer = new AdHocQuery()
                        .answer(transaction, transaction.run(statement, Collections.unmodifiableMap(parameters)));
                if (quine.mayLeaveEmptyNodes()) {
                    transaction.run(QuineQuery.REMOVE_EMPTY_NODES).consume();
                }
                return answer;
            });
        } catch (Failure.BadData e) {
            throw ErrorPlace.in(text, statement, e);
        }
    }

    private byte[] answer(SimpleQueryRunner transaction, Result result) {
        List<String> columns = result.keys().stream()
                .filter(column -> !column.matches("_fuze\\d+"))
                .toList();
        var rows = new ArrayList<List<?>>();
        result.forEachRemaining(row -> {
            if (rows.size() == MOST_ROWS) {
                throw new Failure.BadData(
                        "Fuze.OverLimit", "the result has more than " + MOST_ROWS + " rows; add a LIMIT");
            }
            rows.add(columns.stream()
                    .map(column -> plain(row.get(column).asObject()))
                    .toList());
        });
        if (!unnamedEnds.isEmpty()) {
            transaction
                    .run(
                            "MATCH (n:%s) WHERE id(n) IN $ids RETURN id(n), n.%s"
                                    .formatted(QuineIds.LABEL, QuineIds.PROPERTY),
                            Map.of("ids", List.copyOf(unnamedEnds.keySet())))
                    .forEachRemaining(row -> unnamedEnds
                            .getOrDefault(row.get(0).asLong(), List.of())
                            .forEach(end -> end.accept(row.get(1).asString())));
        }
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = Json.MAPPER.createGenerator(bytes)) {
            GraphJson.write(out, new TreeMap<>(Map.of("columns", columns, "results", rows)));
        } catch (IOException e) {
            throw new Failure.BadData("Fuze.OverLimit", "the result cannot be written as JSON: " + Failure.describe(e));
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("deprecation") // id() gives these numbers for nodes that have no Quine id
    private @Nullable Object plain(@Nullable Object value) {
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
