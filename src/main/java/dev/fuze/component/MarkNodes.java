package dev.fuze.component;

import dev.fuze.graph.Graph;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.neo4j.driver.Transaction;

/** Reads and writes {@code _FuzeMark} nodes. */
public final class MarkNodes {

    private MarkNodes() {}

    /** Without the constraint, two overlapping transactions could each make the node. */
    public static void prepare(Graph graph) {
        graph.query(
                graph.version().atLeast(4, 4)
                        ? "CREATE CONSTRAINT _fuzeMark IF NOT EXISTS FOR (m:_FuzeMark) REQUIRE m._fuzeId IS UNIQUE"
                        : graph.version().major() == 4
                                ? "CREATE CONSTRAINT _fuzeMark IF NOT EXISTS ON (m:_FuzeMark) ASSERT m._fuzeId IS UNIQUE"
                                : "CREATE CONSTRAINT ON (m:_FuzeMark) ASSERT m._fuzeId IS UNIQUE",
                Map.of());
    }

    /** Locks before it reads: comparing first lets two overlapping transactions both write. A new mark has no state. */
    public static Map<String, byte[]> lock(Transaction transaction, Collection<String> ids) {
        var states = new HashMap<String, byte[]>();
        transaction.run("""
                        UNWIND $ids AS id MERGE (m:_FuzeMark {_fuzeId: id}) SET m._fuzeLock = true
                        WITH id, m REMOVE m._fuzeLock RETURN id, m._fuzeState""", Map.of("ids", ids.stream().sorted().toList())).stream()
                .filter(row -> !row.get(1).isNull())
                .forEach(row -> states.put(row.get(0).asString(), row.get(1).asByteArray()));
        return states;
    }

    public static void delete(Transaction transaction, Collection<String> ids) {
        transaction.run("UNWIND $ids AS id MATCH (m:_FuzeMark {_fuzeId: id}) DETACH DELETE m", Map.of("ids", ids));
    }

    /** Removes the marks whose ids start with the prefix. */
    public static void remove(Graph graph, String prefix) {
        graph.query("MATCH (m:_FuzeMark) WHERE m._fuzeId STARTS WITH $prefix DELETE m", Map.of("prefix", prefix));
    }

    /** It merges, since the user's own statement may have wiped the graph meanwhile. */
    public static void write(Transaction transaction, Map<String, byte[]> states) {
        transaction.run(
                "UNWIND keys($states) AS id MERGE (m:_FuzeMark {_fuzeId: id}) SET m._fuzeState = $states[id]",
                Map.of("states", states));
    }
}
