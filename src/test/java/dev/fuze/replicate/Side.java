package dev.fuze.replicate;

import dev.fuze.devstack.Neo4jServer;
import dev.fuze.testing.Servers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;
import org.neo4j.driver.types.Entity;

/** One database, as far as one test uses it: {@code :T} in a query stands for that test's own label. */
record Side(String name, Neo4jServer server, String label) {

    List<Record> run(String query) {
        return run(query, Map.of());
    }

    List<Record> run(String query, Map<String, Object> parameters) {
        try (Session session = Servers.driver(server).session()) {
            return session.executeWrite(transaction -> transaction
                    .run(query.replaceAll(":T\\b", ":" + label), parameters)
                    .list());
        }
    }

    Value value(String query) {
        return run(query).getFirst().get(0);
    }

    long count() {
        return value("MATCH (n:T) RETURN count(n)").asLong();
    }

    /** The test's nodes and relationships as sorted lines, in which a value shows its type. */
    List<String> graph() {
        var lines = new ArrayList<String>();
        run("MATCH (n:T) RETURN n, labels(n)")
                .forEach(row -> lines.add(new TreeSet<>(row.get(1).asList(Value::asString))
                        + properties(row.get(0).asEntity())));
        run("MATCH (a:T)-[r]->(b) RETURN a.ref, type(r), r, b.ref")
                .forEach(row -> lines.add(
                        row.get(0) + "-" + row.get(1) + properties(row.get(2).asEntity()) + "->" + row.get(3)));
        return lines.stream().sorted().toList();
    }

    long outbox() {
        return value("CALL fuze.outbox.status() YIELD size").asLong();
    }

    private static String properties(Entity entity) {
        var properties = new TreeMap<String, String>();
        entity.keys().forEach(key -> properties.put(key, entity.get(key).type().name() + " " + entity.get(key)));
        properties.keySet().removeIf(key -> key.startsWith("_fuze"));
        return properties.toString();
    }
}
