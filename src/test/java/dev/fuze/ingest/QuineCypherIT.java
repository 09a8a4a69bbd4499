package dev.fuze.ingest;

import static dev.fuze.testing.StreamApi.format;
import static dev.fuze.testing.StreamApi.json;
import static dev.fuze.testing.StreamApi.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.change.QuineIds;
import dev.fuze.cypher.QuineQuery;
import dev.fuze.message.Json;
import dev.fuze.testing.Servers;
import dev.fuze.testing.StreamApi;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Quine's Cypher on Neo4j. A capital K in a query stands for a name that no other test uses. */
class QuineCypherIT {

    private static Path folder;
    private static TestFuze fuze;
    private static StreamApi streams;

    private final String unique = TestBroker.uniqueName();

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        folder = Files.createDirectory(data.resolve("ingest"));
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j()));
        streams = new StreamApi(fuze.api());
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    /** Each runs on the records 1, 2 and 1 again, and must leave this many nodes and edges. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            3 # 2 # MATCH (a), (b) WHERE id(a) = idFrom('K', $that.n) AND idFrom('K') = id(b) SET a = $that, a:K, b:K CREATE (a)-[:IN]->(b)
            1 # 0 # MATCH (a) WHERE $that.n > 1 AND id(a) IN [idFrom('K', $that)] SET a: K
            3 # 2 # WITH $that AS r WHERE r.n > 0 MATCH (a) WHERE id(a) = idFrom('K', r.n) SET a:K WITH a, r UNWIND r.tags AS t MATCH (b) WHERE id(b) = idFrom('K', toUpper(t)) CREATE (b:K)<-[:HAS]-(a)
            4 # 2 # WITH * WHERE true MATCH (a) WHERE id(a) = idFrom('K', $that.n) SET a:K, a.next = $that.n * 10 MATCH (b) WHERE id(b) = idFrom('K', a.next + 1) CREATE (a)-[:TO]->(b) SET b:K
            2 # 2 # MATCH (a) WHERE id(a) = idFrom('K', $that.n) WITH a, id(a) AS k MATCH (b), (c) WHERE id(b) = k AND strId(c) = strId(b) AND id(b) <> idFrom(0) SET c:K CREATE p = (a)-[:SELF {w: 1}]->(c) RETURN strId(b), a.x
            2 # 1 # MATCH (a) WHERE id(a) = idFrom('K', 0) SET a:K WITH a, idFrom('K', $that.n) AS k CALL { WITH k MATCH (b) WHERE id(b) = k RETURN b } FOREACH (x IN CASE WHEN $that.n = 2 THEN [1] ELSE [] END | SET b:K CREATE (a)-[:TO]->(b))
            0 # 0 # MATCH (a:Absent), (b) WHERE id(a) = idFrom('K', 1) AND id(b) = idFrom('K', 2) SET a:K, b:K
            2 # 0 # MATCH (a) WHERE id(a) = idFrom('K', $that.n) OPTIONAL MATCH (a)-[:TO]->(b) WHERE id(b) = idFrom('K', 9) WITH a WHERE b IS NULL AND NOT EXISTS { MATCH (c:K) WHERE id(c) = idFrom('K', 9) } SET a:K
            3 # 0 # CREATE (:K $that)
            3 # 3 # MERGE (a:K {n: $that.n}) MERGE (b:K {n: 0}) SET a += $that CREATE (a)-[:TO]->(b)
            """)
    void shouldPinNodesInEveryShape(int nodes, int edges, String query) throws IOException {
        String pinned = "MATCH (n:_Quine) RETURN count(n)";
        int before = rows(pinned).at("/0/0").asInt();

        String name = ingest(
                query, "{'n':1,'tags':['x'],'m':{'a':1}}", "{'n':2,'tags':['X']}", "{'n':1,'tags':['x'],'m':{'a':1}}");

        assertThat(fuze.api().quarantine(name)).isEmpty();
        assertThat(rows("MATCH (n:K) RETURN count(n), sum(COUNT { (n)-->() })"))
                .isEqualTo(json("[[%d,%d]]".formatted(nodes, edges)));
        assertThat(rows(pinned).at("/0/0").asInt() - before).isEqualTo(query.contains("idFrom") ? nodes : 0);
    }

    @Test
    void shouldGiveNestedValuesBackAndKeepTheIdThroughASet() throws IOException {
        String record = "{'n':1,'who':{'name':'a','roles':[{'r':1.0},null]},'mixed':[1,'a'],'plain':['x']}";
        ingest(
                "MATCH (a), (b) WHERE id(a) = idFrom('K', 1) AND id(b) = idFrom('K', 2) SET a = $that, a:K WITH b UNWIND [$that] AS r SET b = r",
                record);

        for (long n = 1; n <= 2; n++) {
            String id = QuineIds.from(List.of(unique, n));
            JsonNode node =
                    rows("MATCH (a) WHERE id(a) = '" + id + "' RETURN a").at("/0/0");
            assertThat(node)
                    .isEqualTo(json("{'id':'%s','labels':[%s],'properties':%s}"
                            .formatted(id, n == 1 ? "'" + unique + "'" : "", record)));
        }
    }

    @Test
    void shouldCountRecordsWithANullId() throws IOException {
        String name = ingest(
                "MATCH (a), (b) WHERE id(a) = idFrom('K', $that.a) AND id(b) = idFrom('K', toLower($that.b)) SET a:K, b:K",
                "{'a':1,'b':'x'}",
                "{'b':'y'}",
                "{}",
                "{'a':2}");

        assertThat(streams.info(name).at("/stats/skipped"))
                .isEqualTo(Json.MAPPER.valueToTree(Map.of(
                        "the id idFrom('" + unique + "', $that.a) was null", 2,
                        "the id idFrom('" + unique + "', toLower($that.b)) was null", 1)));
        assertThat(rows("MATCH (n:K) RETURN count(n)")).isEqualTo(json("[[2]]"));
    }

    @Test
    void shouldAnswerQueriesAsQuineDoes() {
        String id = QuineIds.from(List.of(unique));
        assertThat(streams.ask("MATCH (n) WHERE id(n) = idFrom('" + unique
                                + "') RETURN strId(n), labels(n), properties(n)")
                        .ok())
                .isEqualTo(
                        json("{'columns':['strId(n)','labels(n)','properties(n)'],'results':[['" + id + "',[],{}]]}"));
        assertThat(rows("MATCH (n:_Quine {_quineId: '" + id + "'}) RETURN n")).isEmpty();
        assertThat(rows("MATCH (n) WHERE id(n) = 'no id' RETURN n")).isEmpty();
        assertThat(rows("MATCH (n:K) WITH count(n) AS c MATCH (m) WHERE m._fuzeId IS NOT NULL RETURN m"))
                .isEmpty();
        assertThat(rows("MATCH (a) WHERE id(a) = idFrom('K') CREATE (a)-[r:SELF]->(a) RETURN r"))
                .isEqualTo(json("[[{'start':'%1$s','end':'%1$s','name':'SELF','properties':{}}]]".formatted(id)));
        assertThat(rows("CREATE (a:K {n: 1}) RETURN id(a)").at("/0/0").isIntegralNumber())
                .isTrue();
        assertThat(rows("MATCH (a:K) WITH id(a) AS k MATCH (b) WHERE id(b) = k RETURN b.n"))
                .isEqualTo(json("[[1]]"));
        assertThat(streams.ask("RETURN nothing(1)").status()).isEqualTo(400);
    }

    @Test
    void shouldGiveTheSameIdsInFuzeAndInThePlugin() {
        JsonNode ids = rows("UNWIND [['é', -1, 1.5, [true, null], {b: 2, a: 'x'}]] AS v RETURN "
                        + "idFrom(v[0], v[1], v[2], v[3], v[4], idFrom(v[1])), idFrom('é', -1, 1.5, [true, null], {a: 'x', b: 2}, idFrom(-1))")
                .get(0);

        assertThat(ids.get(0).asText()).hasSize(36).isEqualTo(ids.get(1).asText());
    }

    @Test
    void shouldNeedNoPluginForLiteralsAndPaths() {
        String query = "WITH $that AS r MATCH (n) WHERE id(n) = idFrom('a', r.b[0]) SET n = r, n.c = {d: r.e}";

        assertThat(QuineQuery.perRecord(query, false).text()).doesNotContain("fuze.");
        assertThatThrownBy(() -> QuineQuery.perRecord("RETURN idFrom(toLower($that))", false))
                .hasMessageContaining("plugin");
    }

    @Test
    void shouldIndexTheKeyOfAMergeAndRoundALongDecimal() throws IOException {
        Files.writeString(
                folder.resolve(unique),
                "{\"a\":7,\"b\":8}\n{\"a\":9,\"b\":9}\n{\"a\":9,\"b\":9,\"x\":12345678901234.123456}");
        run("MERGE (n:K {a: $that.a, b: $that.b}) SET n.x = $that.x");

        assertThat(rows("MATCH (n:K) RETURN n.a, n.x ORDER BY n.a"))
                .isEqualTo(json("[[7,null],[9,12345678901234.123]]"));
        assertThat(rows("SHOW INDEXES YIELD labelsOrTypes, properties WHERE labelsOrTypes = ['K'] RETURN properties"))
                .isEqualTo(json("[[['a','b']]]"));
    }

    private String ingest(String query, String... records) throws IOException {
        Files.writeString(folder.resolve(unique), String.join("\n", records).replace('\'', '"'));
        return run(query);
    }

    private String run(String query) {
        String name = streams.create(
                stream("FileIngest", format("CypherJson", query.replaceAll("\\bK\\b", unique)), "path", unique));
        streams.awaitStatus(name, "Completed");
        return name;
    }

    private JsonNode rows(String query) {
        return streams.rows(query.replaceAll("\\bK\\b", unique));
    }
}
