package dev.fuze.component.ingest;

import static dev.fuze.cypher.QuineQuery.quote;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.component.ingest.Entities.Edge;
import dev.fuze.component.ingest.Entities.Node;
import dev.fuze.graph.Graph;
import dev.fuze.policy.ingest.Blueprint;
import dev.fuze.policy.ingest.GraphModel;
import dev.fuze.policy.ingest.GraphModel.EdgeType;
import dev.fuze.policy.ingest.GraphModel.EntityType;
import dev.fuze.policy.ingest.GraphModel.NodeType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.Value;

/** The entities of a model within some steps of one node. It goes level by level, so its cost follows its answer. */
public final class Neighbourhood {

    private final GraphModel model;
    private final int limit;
    private final Map<Long, Node> nodes = new LinkedHashMap<>();
    private final Map<Long, Edge> edges = new LinkedHashMap<>();
    private boolean truncated;

    /** The limit is on edges, and so on nodes. */
    public Neighbourhood(GraphModel model, int limit) {
        this.model = model;
        this.limit = limit;
    }

    /** In GraphBuilder's format, or nothing if there is no such node. The key has a text for each of its parts. */
    public Optional<ObjectNode> find(Graph graph, String stream, NodeType type, List<String> key, int depth) {
        var values = new HashMap<String, @Nullable Object>();
        for (int i = 0; i < key.size(); i++) {
            String part = type.key().get(i);
            values.put(
                    part,
                    AttributeValues.of(
                            key.get(i),
                            new Blueprint.Slot(
                                    part, requireNonNull(type.dataTypes().get(part)), "key")));
        }
        graph.transaction(AccessMode.READ, transaction -> {
            transaction
                    .run(
                            "MATCH (n:%s %s) RETURN id(n), n".formatted(quote(type.name()), Upsert.key(type, "$key")),
                            Map.of("key", values))
                    .forEachRemaining(row ->
                            nodes.put(row.get(0).asLong(), new Node(type, attributes(type, row.get(1)))));
            List<Long> level = List.copyOf(nodes.keySet());
            for (int steps = 0;
                    steps < depth
                            && !level.isEmpty()
                            && !truncated
                            && !model.edges().isEmpty();
                    steps++) {
                level = expand(transaction, level);
            }
            return level;
        });
        var entities = new Entities(List.copyOf(nodes.values()), List.copyOf(edges.values()));
        return Optional.of(new GraphBuilderJson(stream, model).of(entities))
                .filter(_ -> !nodes.isEmpty())
                .map(json -> truncated ? json.put("truncated", true) : json);
    }

    private List<Long> expand(Transaction transaction, List<Long> level) {
        String types = model.edges().stream().map(edge -> quote(edge.name())).collect(Collectors.joining("|"));
        List<String> labels = model.nodes().stream().map(NodeType::name).toList();
        var next = new ArrayList<Long>();
        String statement = """
            UNWIND $level AS known MATCH (a) WHERE id(a) = known
            MATCH (a)-[edge:%s]-(b) WHERE any(label IN labels(b) WHERE label IN $labels)
            RETURN id(edge), type(edge), properties(edge), id(startNode(edge)), id(endNode(edge)), id(b), b LIMIT $most""".formatted(types);
        // An edge comes once from each of its ends.
        var rows = transaction.run(statement, Map.of("level", level, "labels", labels, "most", 2L * limit + 1));
        while (rows.hasNext() && !truncated) {
            var row = rows.next();
            long edge = row.get(0).asLong();
            truncated = edges.size() == limit && !edges.containsKey(edge);
            if (!truncated) {
                if (nodes.putIfAbsent(row.get(5).asLong(), node(row.get(6))) == null) {
                    next.add(row.get(5).asLong());
                }
                EdgeType type = model.edge(row.get(1).asString()).orElseThrow();
                edges.put(
                        edge,
                        new Edge(
                                type,
                                attributes(type, row.get(2)),
                                requireNonNull(nodes.get(row.get(3).asLong())),
                                requireNonNull(nodes.get(row.get(4).asLong()))));
            }
        }
        return next;
    }

    private Node node(Value found) {
        NodeType type = model.nodes().stream()
                .filter(each -> found.asNode().hasLabel(each.name()))
                .findFirst()
                .orElseThrow();
        return new Node(type, attributes(type, found));
    }

    private static Map<String, Object> attributes(EntityType type, Value properties) {
        var attributes = new HashMap<>(properties.asMap());
        attributes.keySet().retainAll(type.dataTypes().keySet());
        return attributes;
    }
}
