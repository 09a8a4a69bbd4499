package dev.fuze.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.testing.Servers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.Neo4jException;

class RewriteIT {
    private static final ServerVersion V5 = new ServerVersion(5, 26);

    static Set<String> oldForms() {
        return OldForms.all().keySet();
    }

    @ParameterizedTest
    @MethodSource("oldForms")
    void shouldGiveWhatTheOriginalGivesOnNeo4j35(String old) {
        List<Map<String, Object>> expected = run(Servers.driver(Servers.neo4j35()), old);

        assertThat(expected).isNotEmpty();
        assertThatThrownBy(() -> run(Servers.driver(Servers.neo4j()), old)).isInstanceOf(Neo4jException.class);
        assertThat(run(Servers.driver(Servers.neo4j()), Cypher.rewrite(old, V5)))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(run(Servers.driver(Servers.neo4j2026()), Cypher.rewrite(old, ServerVersion.LATEST)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void shouldGiveJavasTextForLists() {
        String old = """
                MATCH (p:Port {zone: 2})
                RETURN apoc.convert.toString(collect(p.name)) AS a, apoc.convert.toString([]) AS b,
                       apoc.convert.toString(['', 1.5, null, [true, 2]]) AS c, apoc.convert.toString('x') AS d,
                       apoc.convert.toString(null) IS NULL AS e""";

        assertThat(run(Servers.driver(Servers.neo4j2026()), Cypher.rewrite(old, ServerVersion.LATEST)))
                .containsExactly(
                        Map.of("a", "[Turku]", "b", "[]", "c", "[, 1.5, null, [true, 2]]", "d", "x", "e", true));
    }

    @Test
    void shouldRunCypher3InsideApocStrings() {
        String old = """
                MATCH (p:Port {zone: 2})
                CALL apoc.do.when(NOT exists(p.berths),
                    "SET p.code = upper(filter(l IN labels(p) WHERE l <> '\\"')[0]) + length(p.name) RETURN p.code AS code",
                    '', {p: p}) YIELD value
                RETURN value.code AS code""";

        assertThat(run(Servers.driver(Servers.neo4j()), Cypher.rewrite(old, V5)))
                .containsExactly(Map.of("code", "PORT5"));
    }

    @Test
    void shouldRepeatOldSchemaCommandsWithoutError() {
        try (Session session = Servers.driver(Servers.neo4j2026()).session()) {
            for (String old :
                    List.of("CREATE INDEX ON :Quay(a, b)", "CREATE CONSTRAINT ON (q:Quay) ASSERT q.c IS UNIQUE")) {
                String modern = Cypher.rewrite(old, ServerVersion.LATEST);

                assertThat(session.run(modern).consume().counters().containsUpdates())
                        .isTrue();
                assertThat(session.run(modern).consume().counters().containsUpdates())
                        .isFalse();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"LET a = name RETURN a", "WHEN name <> '' THEN RETURN name AS a"})
    void shouldBindInCypher25(String rule) {
        assertThat(run(Servers.driver(Servers.neo4j2026()), Cypher.binding("CYPHER 25 " + rule, "name")))
                .containsExactly(Map.of("a", "Oslo"));
    }

    /** Rolls back. */
    private static List<Map<String, Object>> run(Driver driver, String text) {
        try (Session session = driver.session();
                Transaction transaction = session.beginTransaction()) {
            transaction.run(OldForms.GRAPH);
            return transaction.run(text, OldForms.PARAMETERS).list(row -> row.asMap());
        }
    }
}
