package dev.fuze.component.ingest;

import static dev.fuze.cypher.QuineQuery.quote;

import dev.fuze.change.QuineIds;
import dev.fuze.component.MarkNodes;
import dev.fuze.cypher.NodeKey;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Makes the constraints and indexes that keep a stream's lookups flat. Fuze never drops them. */
final class Schema {

    /** Two transactions that each create the same constraint fail, even with IF NOT EXISTS. */
    private static final Object CHANGING = new Object();

    private static final Set<String> LOOKUP_TYPES =
            Set.of("RANGE", "BTREE", "node_label_property", "node_unique_property");

    private record Index(String label, List<String> properties, boolean unique, boolean filling) {

        boolean serves(NodeKey key) {
            return label.equals(key.label()) && key.properties().containsAll(properties);
        }
    }

    private final Graph graph;
    private final boolean isOld;

    Schema(Graph graph) {
        this.graph = graph;
        this.isOld = !graph.version().atLeast(4, 4);
    }

    void requireMarks() {
        synchronized (CHANGING) {
            MarkNodes.prepare(graph);
        }
    }

    void requireQuineIds() {
        requireKey(QuineIds.LABEL, List.of(QuineIds.PROPERTY));
    }

    /** Says whether the key is now unique. Before 4.4, one of several parts can only be indexed. */
    boolean requireKey(String label, List<String> key) {
        if (isOld && key.size() > 1) {
            return requireIndexes(List.of(new NodeKey(label, key, true)));
        }
        change(
                isOld
                        ? "CREATE CONSTRAINT ON (n:%s) ASSERT %s IS UNIQUE".formatted(quote(label), columns("n.", key))
                        : "CREATE CONSTRAINT IF NOT EXISTS FOR (n:%s) REQUIRE (%s) IS UNIQUE"
                                .formatted(quote(label), columns("n.", key)));
        return true;
    }

    /**
     * Indexes the keys that have no index. A constraint would be a rule for the user's other data too.
     *
     * @return whether a constraint keeps two transactions from merging the same node twice
     */
    boolean requireIndexes(List<NodeKey> keys) {
        for (NodeKey key : keys) {
            if (!key.label().isEmpty()
                    && !key.properties().isEmpty()
                    && serving(key).findAny().isEmpty()) {
                change(
                        isOld
                                ? "CREATE INDEX ON :%s(%s)".formatted(quote(key.label()), columns("", key.properties()))
                                : "CREATE INDEX IF NOT EXISTS FOR (n:%s) ON (%s)"
                                        .formatted(quote(key.label()), columns("n.", key.properties())));
            }
            if (serving(key).anyMatch(Index::filling)) {
                awaitIndexes(key);
            }
        }
        return keys.stream()
                .filter(NodeKey::merged)
                .allMatch(key -> serving(key).anyMatch(Index::unique));
    }

    private Stream<Index> serving(NodeKey key) {
        return graph.query(isOld ? "CALL db.indexes()" : "SHOW INDEXES YIELD *", Map.of()).stream()
                .filter(row -> row.get("entityType").asString("NODE").equals("NODE"))
                .filter(row -> LOOKUP_TYPES.contains(row.get("type").asString()))
                .map(Schema::index)
                .filter(index -> index.serves(key));
    }

    /** Neo4j 3.5, 4 and 5 each have their own columns. */
    private static Index index(Record row) {
        return new Index(
                row.get(row.containsKey("tokenNames") ? "tokenNames" : "labelsOrTypes")
                        .get(0)
                        .asString(),
                row.get("properties").asList(Value::asString),
                !row.get("owningConstraint").isNull()
                        || row.get("uniqueness").asString("").equals("UNIQUE")
                        || row.get("type").asString().contains("unique"),
                row.get("state").asString().equals("POPULATING"));
    }

    private void awaitIndexes(NodeKey key) {
        try {
            graph.query("CALL db.awaitIndexes(30)", Map.of());
        } catch (Failure.BadData e) {
            throw new Failure.Outage("the index on " + key.label() + " " + key.properties() + " is not ready", e);
        }
    }

    private void change(String command) {
        synchronized (CHANGING) {
            try {
                graph.query(command, Map.of());
            } catch (Failure.BadData e) {
                if (!e.code().endsWith(".EquivalentSchemaRuleAlreadyExists")) {
                    throw e;
                }
            }
        }
    }

    private static String columns(String variable, List<String> properties) {
        return properties.stream().map(name -> variable + quote(name)).collect(Collectors.joining(", "));
    }
}
