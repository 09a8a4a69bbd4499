package dev.fuze.cypher;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "RETURN 1; // done",
                "EXPLAIN CYPHER 25 runtime=slotted LET a = 1 FILTER a > 0 RETURN a NEXT RETURN a + 1 AS b",
                "WHEN $a THEN RETURN 1 AS n ELSE RETURN 2 AS n",
                "WITH {doc} AS doc LET a = doc.a RETURN a",
                "START a = node(1), b = node:people(name = {name}) CREATE UNIQUE (a)-[:KNOWS]->(b)",
                "USING PERIODIC COMMIT 10 LOAD CSV FROM {url} AS row CREATE (:L {a: row[0]})",
                "MATCH (n) WITH n.a AS a ORDER BY n.b WHERE n.c RETURN a + 1 ORDER BY `a + 1`",
                "MATCH (n) WHERE EXISTS { (n)--(m) WHERE m.a } RETURN [p = (n)--(o) WHERE o.a | p], n {.a}",
                "MATCH (n) FOREACH (x IN [1] | CREATE (m {x: x}) SET m.a = n.a)",
                "MATCH (n) CALL (n) { WITH 1 AS a RETURN n.a + a AS b } IN TRANSACTIONS REPORT STATUS AS s RETURN b, s",
                "MATCH (n) CALL { WITH n RETURN n.a AS a UNION WITH * RETURN n.b AS a } RETURN reduce(s = 0, x IN a | s + x)",
                "MATCH ((a)-[r]->(b) WHERE a.x < b.x)+ (c WHERE c.x = d.x), (d) RETURN r",
                "CALL db.labels() YIELD label AS l WHERE l <> 'A'",
                "SHOW INDEXES YIELD name WHERE name <> '' RETURN name",
                "DROP INDEX ON :L(a)"
            })
    void shouldAcceptValidStatements(String text) {
        assertThatCode(() -> Cypher.check(text)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                 | Unexpected end of the query at line 1, column 1
            MATCH (n RETURN n                  | Unexpected 'RETURN' at line 1, column 10
            WITH {doc} AS d RETRN d            | Unexpected 'RETRN' at line 1, column 17
            LET a = 1 RETURN a a               | Unexpected 'a' at line 1, column 20
            RETURN 1 'secret'                  | Unexpected string at line 1, column 10
            RETURN 'abc                        | Unclosed quote at line 1, column 8
            RETURN 1 /* a                      | Unclosed comment at line 1, column 10
            RETURN 1; RETURN 2                 | Only one statement is allowed, but a second starts at line 1, column 11
            MATCH (n) WITH n.a AS a RETURN n   | Variable `n` is not defined at line 1, column 32
            MATCH (n) CALL { RETURN n AS m } FINISH | Variable `n` is not defined at line 1, column 25
            CREATE (n) WITH n                  | A query must end with RETURN or an update, not with the clause at line 1, column 12
            """)
    void shouldNameTheProblemAndItsPlace(String text, String message) {
        assertThatThrownBy(() -> Cypher.check(text))
                .isInstanceOf(InvalidCypherException.class)
                .hasMessage(message);
    }

    @Test
    void shouldCountPositionsInTheUsersOwnText() {
        assertThatThrownBy(() ->
                        Cypher.checkRule("WITH tx.a AS a,\n '\uD83D\uDE00\\u0041' + { p } + tz AS b RETURN b", "tx"))
                .hasMessage("Variable `tz` is not defined at line 2, column 22");
    }

    @Test
    void shouldAcceptNestingUpToTheLimitAndRefuseMore() {
        Cypher.check("RETURN " + "([".repeat(Tokens.DEEPEST / 2) + "1" + "])".repeat(Tokens.DEEPEST / 2));

        assertThatThrownBy(() -> Cypher.check("RETURN " + "(".repeat(100_000)))
                .hasMessageStartingWith("Nesting is more than 64 deep");
        assertThatThrownBy(() -> Cypher.check("RETURN " + "CASE WHEN true THEN ".repeat(65)))
                .hasMessageStartingWith("Nesting is more than 64 deep");
        assertThatThrownBy(() ->
                        Cypher.check("RETURN " + "CASE ".repeat(5_000) + "1" + " WHEN 1 THEN 1 END".repeat(5_000)))
                .hasMessageStartingWith("Nesting is too deep");
    }

    @Test
    void shouldRefuseStatementsPastTheSizeLimits() {
        assertThatThrownBy(() -> Cypher.check("RETURN 1" + " ".repeat(1_000_000)))
                .hasMessageStartingWith("The limit of 1000000 characters is passed");
        assertThatThrownBy(() -> Cypher.check("RETURN 1" + "+1".repeat(50_000)))
                .hasMessageStartingWith("The limit of 100000 tokens is passed");
    }
}
