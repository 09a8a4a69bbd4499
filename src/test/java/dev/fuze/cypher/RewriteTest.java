package dev.fuze.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RewriteTest {
    private static final ServerVersion V4 = new ServerVersion(4, 4);
    private static final ServerVersion V5 = new ServerVersion(5, 26);

    static Set<String> oldForms() {
        return OldForms.all().keySet();
    }

    @ParameterizedTest
    @MethodSource("oldForms")
    void shouldAcceptAndRewriteCypher3(String old) {
        Cypher.check(old);

        assertThat(Cypher.rewrite(old, V5)).isEqualTo(OldForms.all().get(old));
        assertThat(Cypher.rewrite(old, new ServerVersion(3, 5))).isEqualTo(old);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "  match (n) /* {x} */ with n, 1 as x return n {x}, lower( 'A' ) ; // end",
                "MATCH (case), (x) RETURN case {x}",
                "MATCH (a)-->{2}(b) ((c)--(d)){3} RETURN a",
                "MATCH (a)-[:X|:Y]->(b) WHERE (a)--(b) AND NOT (b)-->(a) RETURN exists((a)--())",
                "CALL x.paths() YIELD path, value RETURN length(path), length(value.path)",
                "MATCH p = ()--() WITH collect({p: p}) AS ps UNWIND ps AS m RETURN length(m.p), [q IN ps | length(q.p)]",
                "MATCH (n) RETURN n.a, n.a + count(*), [x IN collect(n) | x.a], $p + count(*)",
                "MATCH (n) RETURN n, n.a + count(*), n {.a, c: count(*)}",
                "MATCH (n) CALL (n) { MATCH (m) RETURN n.a + count(m) AS c } RETURN c",
                "MATCH (n) RETURN n.a, COUNT { MATCH (m) RETURN count(m) } + n.b",
                "UNWIND [1] AS x FILTER (x IN [1]) LET y = x RETURN y NEXT RETURN 0o17",
                "CYPHER 5 runtime=slotted MATCH (a), (b) SET a = b",
                "RETURN '\\u00e9 \uD83D\uDE00', \\u0031 AS one",
                "CREATE INDEX FOR (n:L) ON (n.p)",
                "CREATE CONSTRAINT FOR (n:L) REQUIRE n.p IS UNIQUE",
                "MATCH (n RETURN {n}"
            })
    void shouldLeaveModernAndUnparsableTextAlone(String text) {
        assertThat(Cypher.rewrite(text, V5)).isEqualTo(text);
        assertThat(Cypher.rewrite(text, ServerVersion.LATEST)).isEqualTo(text);
    }

    @Test
    void shouldChangeOnlyWhatTheServerLacks() {
        String old = "MATCH (n), (m) WHERE exists(n.a) SET n = m RETURN upper({s}) + apoc.create.uuid() AS s";

        assertThat(Cypher.rewrite(old, V4))
                .isEqualTo("MATCH (n), (m) WHERE exists(n.a) SET n = m RETURN toUpper($s) + apoc.create.uuid() AS s");
        assertThat(Cypher.rewrite(old, ServerVersion.LATEST))
                .isEqualTo(
                        "MATCH (n), (m) WHERE n.a IS NOT NULL SET n = properties(m) RETURN upper($s) + randomUUID() AS s");
    }

    @Test
    void shouldRewriteFormsFromBefore35() {
        assertThat(Cypher.rewrite("MATCH p = ()--() RETURN size(p) + 0XF AS n", V5))
                .isEqualTo("MATCH p = ()--() RETURN length(p) + 0xF AS n");
    }

    @Test
    void shouldNameTheColumnsOfSubqueries() {
        assertThat(Cypher.rewrite("CALL { RETURN 1 + 1 } RETURN *", V5))
                .isEqualTo("CALL { RETURN 1 + 1 AS `1 + 1` } RETURN *");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE INDEX ON :L(a, b)                              | CREATE INDEX IF NOT EXISTS FOR (n:L) ON (n.a, n.b)
            CREATE CONSTRAINT ON (n:L) ASSERT n.a IS UNIQUE       | CREATE CONSTRAINT IF NOT EXISTS FOR (n:L) REQUIRE n.a IS UNIQUE
            CREATE CONSTRAINT c ON ()-[r:T]-() ASSERT exists(r.a) | CREATE CONSTRAINT c FOR ()-[r:T]-() REQUIRE (r.a) IS NOT NULL
            """)
    void shouldRewriteSchemaCommands(String old, String modern) {
        assertThat(Cypher.rewrite(old, V5)).isEqualTo(modern);
    }

    @Test
    void shouldRewriteQueriesInsideStrings() {
        String old = """
                MATCH (n) CALL apoc.do.when(true, 'RETURN length(n.a) + \\'\\\\\\\\\\' AS x', "RETURN {n} AS x", {n: n})
                YIELD value CALL apoc.case([true, 'RETURN {a} AS a'], 'RETURN {b} AS b', {a: 'RETURN {a}'})
                YIELD value AS v RETURN 'RETURN {a}' AS text""";

        assertThat(Cypher.rewrite(old, V5))
                .isEqualTo(old.replace("length", "size")
                        .replace("{n} AS", "$n AS")
                        .replace("{a} AS", "$a AS")
                        .replace("{b} AS", "$b AS"));
    }

    @Test
    void shouldSendTriggerCallsToThePlugin() {
        String add = "CALL apoc.trigger.add('t', \"UNWIND apoc.trigger.nodesByLabel({assignedLabels}, 'L') AS n"
                + " SET n.apoc = 'apoc.trigger.add'\", {})";

        assertThat(Cypher.toFuzeTriggers(Cypher.rewrite(add, V5)))
                .isEqualTo("CALL fuze.trigger.add('t', \"UNWIND fuze.trigger.nodesByLabel($assignedLabels, 'L') AS n"
                        + " SET n.apoc = 'apoc.trigger.add'\", {})");
        assertThat(Cypher.toFuzeTriggers("call apoc.trigger.removeAll;")).isEqualTo("call fuze.trigger.removeAll;");
        assertThat(Cypher.toFuzeTriggers("CALL apoc.trigger.show('db')")).isEqualTo("CALL apoc.trigger.show('db')");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RETURN tx.a                          | WITH $tx AS tx RETURN tx.a
            RETURN tx.a + {tx}.b                 | WITH $tx AS tx RETURN tx.a + {tx}.b
            RETURN *                             | WITH $tx AS tx RETURN *
            CYPHER 5 USE g RETURN tx             | CYPHER 5 USE g WITH $tx AS tx RETURN tx
            RETURN 1 AS a UNION RETURN tx.a AS a | RETURN 1 AS a UNION WITH $tx AS tx RETURN tx.a AS a
            CALL { WITH tx RETURN 1 AS a } FINISH | WITH $tx AS tx CALL { WITH tx RETURN 1 AS a } FINISH
            CALL x.send(tx, 1)                   | CALL x.send($tx, 1)
            WHEN tx.a THEN RETURN 1 AS a         | RETURN $tx AS tx NEXT WHEN tx.a THEN RETURN 1 AS a
            WITH {tx} AS tx RETURN tx            | WITH {tx} AS tx RETURN tx
            MATCH (tx) RETURN *                  | MATCH (tx) RETURN *
            RETURN [tx IN $tx WHERE tx.a], {tx: 1}.tx | RETURN [tx IN $tx WHERE tx.a], {tx: 1}.tx
            """)
    void shouldBindOnlyAnUndeclaredVariable(String rule, String bound) {
        assertThat(Cypher.binding(rule, "tx")).isEqualTo(bound);
    }

    @Test
    void shouldReadAndOrderServerVersions() {
        assertThat(ServerVersion.parse("Neo4j/5.26.30")).isEqualTo(V5).isGreaterThan(new ServerVersion(5, 9));
        assertThat(ServerVersion.parse("Neo4j/5.27-aura")).isGreaterThan(V5);
        assertThat(ServerVersion.parse("Neo4j/2026.08.1")).isEqualTo(new ServerVersion(2026, 8));
        assertThatThrownBy(() -> ServerVersion.parse("Other/dev")).hasMessage("'Other/dev' names no Neo4j version");
    }
}
