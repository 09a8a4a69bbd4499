package dev.fuze.component.ingest;

import static dev.fuze.cypher.QuineQuery.quote;
import static java.util.Objects.requireNonNull;

import dev.fuze.component.ingest.Entities.Edge;
import dev.fuze.component.ingest.Entities.Entity;
import dev.fuze.component.ingest.Entities.Node;
import dev.fuze.policy.ingest.GraphModel.EdgeType;
import dev.fuze.policy.ingest.GraphModel.EntityType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.neo4j.driver.Transaction;

/**
 * Writes a batch's entities with one statement for each type, after merging those that repeat. Nodes are locked in the
 * order of type and key, so that batches side by side wait for each other and do not deadlock.
 */
final class Upsert {

    /** One node or edge with the attributes of all its records, the later winning. */
    private static final class Row {
        private final Entity first;
        private Map<String, Object> attributes;
        private long id;
        private boolean hadNoEdges;

        Row(Entity first) {
            this.first = first;
            this.attributes = first.attributes();
        }

        Row merge(Entity again) {
            if (!again.attributes().equals(attributes)) {
                attributes = new HashMap<>(attributes);
                attributes.putAll(again.attributes());
            }
            return this;
        }
    }

    private record Link(Row from, Row to, List<Object> key) {}

    private final Map<String, Map<List<Object>, Row>> nodes = new TreeMap<>();
    private final Map<String, Map<Link, Row>> edges = new TreeMap<>();

    void add(Entities record) {
        var rows = new IdentityHashMap<Node, Row>(record.nodes().size());
        for (Node node : record.nodes()) {
            rows.put(node, put(nodes.computeIfAbsent(node.type().name(), _ -> new HashMap<>()), node.key(), node));
        }
        for (Edge edge : record.edges()) {
            Map<Link, Row> ofType = edges.computeIfAbsent(edge.type().name(), _ -> new LinkedHashMap<>());
            var link = new Link(requireNonNull(rows.get(edge.from())), requireNonNull(rows.get(edge.to())), edge.key());
            if (!isDirected(edge.type()) && ofType.containsKey(new Link(link.to(), link.from(), link.key()))) {
                link = new Link(link.to(), link.from(), link.key());
            }
            put(ofType, link, edge);
        }
    }

    void run(Transaction transaction) {
        for (Map<List<Object>, Row> ofType : nodes.values()) {
            mergeNodes(
                    transaction,
                    ofType.entrySet().stream()
                            .sorted(Map.Entry.comparingByKey(Upsert::compare))
                            .map(Map.Entry::getValue)
                            .toList());
        }
        // An edge at a node that had none cannot exist yet, and the node's lock keeps it so.
        edges.values()
                .forEach(ofType -> ofType.entrySet().stream()
                        .collect(Collectors.groupingBy(edge ->
                                edge.getKey().from().hadNoEdges || edge.getKey().to().hadNoEdges))
                        .forEach((isNew, some) -> writeEdges(transaction, isNew ? "CREATE" : "MERGE", some)));
    }

    private static <K> Row put(Map<K, Row> rows, K key, Entity entity) {
        return rows.compute(key, (_, known) -> known == null ? new Row(entity) : known.merge(entity));
    }

    private static void mergeNodes(Transaction transaction, List<Row> rows) {
        EntityType type = rows.getFirst().first.type();
        String statement = """
                UNWIND $rows AS row MERGE (n:%s %s) SET n += row
                RETURN collect(CASE WHEN exists((n)--()) THEN id(n) ELSE -1 - id(n) END)""".formatted(quote(type.name()), key(type, "row"));
        var ids = transaction
                .run(
                        statement,
                        Map.of("rows", rows.stream().map(row -> row.attributes).toList()))
                .single()
                .get(0);
        for (int i = 0; i < rows.size(); i++) {
            long answer = ids.get(i).asLong();
            rows.get(i).hadNoEdges = answer < 0;
            rows.get(i).id = answer < 0 ? -1 - answer : answer;
        }
    }

    private static void writeEdges(Transaction transaction, String verb, List<Map.Entry<Link, Row>> rows) {
        var type = (EdgeType) rows.getFirst().getValue().first.type();
        boolean hasAttributes =
                rows.stream().anyMatch(row -> !row.getValue().attributes.isEmpty());
        String statement = """
                UNWIND $rows AS row MATCH (a) WHERE id(a) = row[0] MATCH (b) WHERE id(b) = row[1]
                %s (a)-[edge:%s %s]-%s(b) %s""".formatted(
                        verb,
                        quote(type.name()),
                        key(type, "row[2]"),
                        isDirected(type) || verb.equals("CREATE") ? ">" : "",
                        hasAttributes ? "SET edge += row[2]" : "");
        var values = rows.stream()
                .map(row -> List.of(row.getKey().from().id, row.getKey().to().id, row.getValue().attributes));
        transaction.run(statement, Map.of("rows", values.toList())).consume();
    }

    /** The key as a pattern has it, with its values taken from a map. */
    static String key(EntityType type, String map) {
        return type.key().isEmpty()
                ? ""
                : type.key().stream()
                        .map(part -> quote(part) + ": " + map + "." + quote(part))
                        .collect(Collectors.joining(", ", "{", "}"));
    }

    private static boolean isDirected(EdgeType type) {
        return type.directionCode() == EdgeType.DIRECTED;
    }

    private static int compare(List<Object> left, List<Object> right) {
        int order = 0;
        for (int i = 0; order == 0 && i < left.size(); i++) {
            order = left.get(i) instanceof Long one && right.get(i) instanceof Long other
                    ? one.compareTo(other)
                    : left.get(i).toString().compareTo(right.get(i).toString());
        }
        return order;
    }
}
