package dev.fuze.cypher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            UNWIND $a AS x RETURN apoc.text.split(x, ':'), count(*)           ; share fuse
            CALL apoc.broker.send('k', $m, {}) YIELD message RETURN 1         ; share fuse
            RETURN my.function($a) + $b                                       ; reads share
            MATCH (n {id: $id}) RETURN n                                      ; reads share fuse
            MERGE (n:L {id: $id}) SET n += $props RETURN n.id, n {.*}, id(n)  ; writes reads share fuse
            MATCH (n {id: $id}) DETACH DELETE n                               ; writes reads share fuse
            MATCH ()-[r {id: $id}]->() DELETE r                               ; writes reads share fuse
            MATCH (n {id: $id}) DELETE n                                      ; writes reads
            MATCH p = ()--() WITH collect(p) AS ps FOREACH (q IN ps | DELETE q) ; writes reads
            UNWIND $a AS n CALL { MATCH (n) DELETE n }                        ; writes reads
            CREATE (n) RETURN n                                               ; writes reads share
            CREATE (n) WITH {a: [n]} AS m RETURN m.a[0]                       ; writes reads share
            CREATE (n $props)                                                 ; writes reads share
            MATCH (n) RETURN n LIMIT $n                                       ; reads share
            MATCH (n) RETURN count(n) + $a                                    ; reads share fuse
            MATCH (n) RETURN n.a, n.a + count(n) + $a                         ; reads share
            MATCH () WITH *, count(*) AS n RETURN n                           ; reads share
            RETURN COUNT { MATCH (n {a: $a}) RETURN count(n) }                ; reads share
            WITH $a AS a RETURN *                                             ; share
            RETURN $a AS a UNION RETURN $b AS a                               ; share
            CALL { RETURN $a AS a } RETURN a                                  ; share
            CALL my.procedure($a) YIELD x RETURN x                            ; reads
            EXPLAIN CREATE ()                                                 ; writes reads
            CREATE INDEX FOR (n:L) ON (n.a)                                   ; writes reads
            SHOW INDEXES                                                      ; reads
            UNWIND $a AS a CALL (a) { CREATE () } IN TRANSACTIONS             ; writes reads own
            not Cypher                                                        ; writes reads
            """)
    void shouldKnowWhatAStatementMayDo(String text, String expected) {
        Query query = Query.analyse(text);

        String traits = (query.writes() ? "writes " : "")
                + (query.readsGraph() ? "reads " : "")
                + (query.needsOwnTransaction() ? "own " : "")
                + (query.mayShareCommit() ? "share " : "")
                + (query.fuse(ServerVersion.LATEST).isPresent() ? "fuse" : "");
        assertThat(traits.strip()).isEqualTo(expected);
    }

    @Test
    void shouldListParametersAndProcedures() {
        Query query = Query.analyse("CALL db.Labels() YIELD label RETURN $a, $`b c`, $0, '$d' // $e");

        assertThat(query.parameters()).containsExactlyInAnyOrder("a", "b c", "0");
        assertThat(query.procedures()).containsExactly("db.labels");
    }

    @Test
    void shouldFuseOnOlderServersOnlyWhileTheIndexIsInScope() {
        Query read = Query.analyse("WITH $doc AS doc UNWIND doc.items AS item RETURN count(item)");

        assertThat(read.fuse(new ServerVersion(4, 1))).isPresent();
        assertThat(read.fuse(new ServerVersion(3, 5))).isEmpty();
        assertThat(Query.analyse("WITH 1 AS a RETURN $b").fuse(new ServerVersion(5, 22)))
                .isEmpty();
        assertThat(Query.analyse("CREATE ({a: $a})").fuse(new ServerVersion(4, 4)))
                .isEmpty();
    }

    @Test
    void shouldPackAListForEachParameterThatAllMessagesHave() {
        FusedQuery fused =
                Query.analyse("RETURN $_fuze0, $b").fuse(ServerVersion.LATEST).orElseThrow();

        assertThat(fused.parameters(List.of(Map.of("_fuze0", "x", "b", 1, "unused", 2), Map.of("_fuze0", "y"))))
                .isEqualTo(Map.of("_fuze0", List.of("x", "y"), "_fuze1", 1L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            WITH $d AS d WITH d.a.b AS m, d WITH [k IN keys(m) WHERE m[k] > 0] AS ks RETURN ks ; {a={b=*}}
            RETURN $d.a, ($d['b c']).e, $d.a.z, $d.f[0].g                  ; {a=*, b c={e=*}, f=*}
            WITH $d.a AS d WITH DISTINCT d.b AS d WITH * RETURN d.c        ; {a={b={c=*}}}
            WITH $d AS d CALL (d) { RETURN d.a AS a } RETURN a             ; {a=*}
            WITH $d AS d CALL { WITH d RETURN d.a AS a UNION RETURN 1 AS a } RETURN a ; {a=*}
            WITH $d AS d RETURN [d IN d.a | d.b], COUNT { (n {x: d.c}) }   ; {a=*, c=*}
            LET e = $d.a RETURN e.b                                        ; {a={b=*}}
            WITH $d.a AS a RETURN *                                        ; {a=*}
            WITH $d AS d CALL (*) { RETURN * } RETURN 1                    ; *
            WITH $d AS d RETURN d                                          ; *
            WITH $d AS d RETURN d {.a}                                     ; *
            WITH $d AS d RETURN 1 ORDER BY d                               ; *
            RETURN $d[$key]                                                ; *
            CREATE (n $d)                                                  ; *
            CALL my.procedure                                              ; *
            RETURN $other                                                  ; {}
            """)
    void shouldFindThePathsThatAreRead(String text, String expected) {
        assertThat(describe(Query.analyse(text).reads("d"))).isEqualTo(expected);
    }

    private static String describe(Paths paths) {
        Map<String, String> keys = new TreeMap<>();
        paths.keys().forEach((key, below) -> keys.put(key, describe(below)));
        return paths.whole() ? "*" : keys.toString();
    }
}
