package dev.fuze.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.testing.Servers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;
import org.neo4j.driver.exceptions.Neo4jException;

class FusionIT {
    private static final int TRIES = Integer.getInteger("fuze.cypher.queries", 24);
    private static final ServerVersion V5 = new ServerVersion(5, 26);

    /** The rows of each message, and the graph at the end. */
    private record Outcome(List<List<Map<String, Object>>> rows, List<String> graph) {}

    @Test
    void shouldEqualOneByOneOnNeo4j5() {
        compare(Servers.driver(Servers.neo4j()), V5, 4);
    }

    @Test
    void shouldEqualOneByOneOnNeo4j2026() {
        compare(Servers.driver(Servers.neo4j2026()), ServerVersion.LATEST, 5);
    }

    @Test
    void shouldEqualOneByOneInTheFormForOlderServers() {
        compare(Servers.driver(Servers.neo4j()), new ServerVersion(5, 22), 3);
    }

    @Test
    void shouldKeepUsingIndexes() {
        FusedQuery fused = Query.analyse("MERGE (n:FusedKey {id: $id}) SET n += $props")
                .fuse(V5)
                .orElseThrow();
        try (Session session = Servers.driver(Servers.neo4j()).session()) {
            session.run("CREATE CONSTRAINT fused_key FOR (n:FusedKey) REQUIRE n.id IS UNIQUE")
                    .consume();

            var plan = session.run(
                            "EXPLAIN " + fused.text(), fused.parameters(List.of(Map.of("id", 1, "props", Map.of()))))
                    .consume()
                    .plan();
            session.run("DROP CONSTRAINT fused_key").consume();

            assertThat(plan.toString()).contains("NodeUniqueIndexSeek").doesNotContain("Scan");
        }
    }

    private static void compare(Driver driver, ServerVersion version, long seed) {
        var random = new Random(seed);
        try (Session session = driver.session()) {
            int compared = 0;
            while (compared < (version.atLeast(5, 23) ? TRIES : TRIES / 3)) {
                String language = version.atLeast(2025, 6) && random.nextBoolean() ? "CYPHER 25 " : "";
                Query query = Query.analyse(language + RandomQueries.next(random));
                if (query.fuse(version).isPresent()) {
                    compare(session, query, query.fuse(version).orElseThrow(), random);
                    compared++;
                }
            }
            session.run("MATCH (c:Cell) DETACH DELETE c").consume();
        }
    }

    private static void compare(Session session, Query query, FusedQuery fused, Random random) {
        List<Map<String, Object>> messages =
                Stream.generate(() -> RandomQueries.message(random)).limit(5).toList();
        Outcome expected = oneByOne(session, query, messages);
        int good = expected.rows().size();
        List<Map<String, Object>> pruned =
                messages.stream().map(message -> prune(message, query)).toList();

        for (List<Map<String, Object>> batch : List.of(messages, pruned)) {
            assertThat(together(session, query, fused, batch.subList(0, good)))
                    .as("%s with %s", fused.text(), batch)
                    .isEqualTo(expected);
            if (good < batch.size()) {
                assertThatThrownBy(
                                () -> together(session, query, fused, batch.subList(0, good + 1)), "%s", fused.text())
                        .isInstanceOf(Neo4jException.class);
            }
        }
    }

    /** Stops at the first message that fails. */
    private static Outcome oneByOne(Session session, Query query, List<Map<String, Object>> messages) {
        reset(session);
        List<List<Map<String, Object>>> rows = new ArrayList<>();
        for (Map<String, Object> message : messages) {
            try {
                rows.add(session.run(query.text(), message).list(row -> row.asMap()));
            } catch (Neo4jException _) {
                break;
            }
        }
        return outcome(session, query, rows);
    }

    private static Outcome together(Session session, Query query, FusedQuery fused, List<Map<String, Object>> batch) {
        reset(session);
        List<List<Map<String, Object>>> rows = new ArrayList<>();
        batch.forEach(_ -> rows.add(new ArrayList<>()));
        for (var row : session.run(fused.text(), fused.parameters(batch)).list()) {
            Map<String, Object> columns = new HashMap<>();
            for (int i = 0; i < fused.columns().size(); i++) {
                columns.put(fused.columns().get(i), row.get(i + 1).asObject());
            }
            rows.get(row.get(0).asInt()).add(columns);
        }
        return outcome(session, query, rows);
    }

    private static Outcome outcome(Session session, Query query, List<List<Map<String, Object>>> rows) {
        if (query.readsGraph() && !query.text().endsWith("DESC")) {
            rows.replaceAll(unordered -> unordered.stream()
                    .sorted(Comparator.comparing(FusionIT::canonical))
                    .toList());
        }
        List<String> graph =
                session.run("MATCH (c:Cell) OPTIONAL MATCH (c)-->(o) RETURN properties(c), properties(o)").stream()
                        .map(row -> canonical(row.asMap()))
                        .sorted()
                        .toList();
        return new Outcome(rows, graph);
    }

    private static String canonical(Object value) {
        return value instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + canonical(entry.getValue()))
                        .sorted()
                        .toList()
                        .toString()
                : String.valueOf(value);
    }

    private static void reset(Session session) {
        session.run("OPTIONAL MATCH (c:Cell) DETACH DELETE c WITH count(*) AS deleted " + RandomQueries.GRAPH)
                .consume();
    }

    private static Map<String, Object> prune(Map<String, Object> message, Query query) {
        Map<String, Object> pruned = new HashMap<>(message);
        pruned.replaceAll((name, value) -> prune(value, query.reads(name)));
        return pruned;
    }

    private static Object prune(Object value, Paths paths) {
        if (paths.whole() || !(value instanceof Map<?, ?> map)) {
            return value;
        }
        Map<Object, Object> pruned = new HashMap<>(map);
        pruned.keySet().retainAll(paths.keys().keySet());
        pruned.replaceAll((key, below) -> prune(below, paths.keys().get(key)));
        return pruned;
    }
}
