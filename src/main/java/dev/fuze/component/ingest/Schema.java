package dev.fuze.component.ingest;

import dev.fuze.change.QuineIds;
import dev.fuze.component.MarkNodes;
import dev.fuze.cypher.NodeKey;
import dev.fuze.cypher.QuineQuery;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes the constraints and indexes that keep a stream's lookups flat. Fuze never drops them. */
final class Schema {

    /** Two transactions that each create the same constraint fail, even with IF NOT EXISTS. */
    private static final Object CHANGING = new Object();

    private record Index(String label, List<String> properties, boolean unique) {

        boolean serves(NodeKey key) {
            return label.equals(key.label()) && key.properties().containsAll(properties);
        }
    }

    private final Graph graph;

    Schema(Graph graph) {
        this.graph = graph;
        if (!graph.version().atLeast(4, 4)) {
            throw new Failure.BadData(
                    "Fuze.OldServer", graph + " is version " + graph.version() + ", and this needs 4.4 or later");
        }
    }

    void requireMarks() {
        synchronized (CHANGING) {
            MarkNodes.prepare(graph);
        }
    }

    void requireQuineIds() {
        requireUnique(QuineIds.LABEL, List.of(QuineIds.PROPERTY));
    }

    void requireUnique(String label, List<String> key) {
        synchronized (CHANGING) {
            graph.query(
                    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:%s) REQUIRE %s IS UNIQUE"
                            .formatted(QuineQuery.quote(label), columns(key)),
                    Map.of());
        }
    }

    /**
     * Indexes the keys that have no index. A constraint would be a rule for the user's other data too.
     *
     * @return whether a constraint keeps two transactions from merging the same node twice
     */
    boolean requireIndexes(List<NodeKey> keys) {
        List<Index> known = keys.isEmpty() ? List.of() : indexes();
        for (NodeKey key : keys) {
            if (!key.label().isEmpty()
                    && !key.properties().isEmpty()
                    && known.stream().noneMatch(index -> index.serves(key))) {
                create(key);
            }
        }
        return keys.stream()
                .filter(NodeKey::merged)
                .allMatch(key -> known.stream().anyMatch(index -> index.unique() && index.serves(key)));
    }

    private List<Index> indexes() {
        return graph.query("SHOW INDEXES YIELD *", Map.of()).stream()
                .filter(row -> row.get("entityType").asString().equals("NODE"))
                .filter(row ->
                        List.of("RANGE", "BTREE").contains(row.get("type").asString()))
                .filter(row -> row.get("state").asString().equals("ONLINE"))
                .map(row -> new Index(
                        row.get("labelsOrTypes").get(0).asString(),
                        row.get("properties").asList(name -> name.asString()),
                        !row.get("owningConstraint").isNull()
                                || row.get("uniqueness").asString("").equals("UNIQUE")))
                .toList();
    }

    private void create(NodeKey key) {
        String label = QuineQuery.quote(key.label());
        synchronized (CHANGING) {
            graph.query(
                    "CREATE INDEX IF NOT EXISTS FOR (n:%s) ON %s".formatted(label, columns(key.properties())),
                    Map.of());
        }
        try {
            String name = graph.query(
                            "SHOW INDEXES YIELD name, type, labelsOrTypes, properties WHERE type IN ['RANGE', 'BTREE']"
                                    + " AND labelsOrTypes = [$label] AND properties = $properties",
                            Map.of("label", key.label(), "properties", key.properties()))
                    .getFirst()
                    .get("name")
                    .asString();
            graph.query("CALL db.awaitIndex($name, 30)", Map.of("name", name));
        } catch (Failure.BadData e) {
            throw new Failure.Outage("the index on " + key.label() + " " + key.properties() + " is not ready", e);
        }
    }

    private static String columns(List<String> properties) {
        return properties.stream()
                .map(name -> "n." + QuineQuery.quote(name))
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
