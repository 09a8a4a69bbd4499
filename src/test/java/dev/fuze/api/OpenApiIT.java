package dev.fuze.api;

import static org.awaitility.Awaitility.await;

import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Contract;
import dev.fuze.testing.Examples;
import dev.fuze.testing.Servers;
import dev.fuze.testing.StandingApi;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers that take a database or a broker. */
class OpenApiIT {

    @TempDir
    static Path folder;

    private static TestFuze fuze;
    private static Contract contract;

    @BeforeAll
    static void start() {
        fuze = new TestFuze(TestFuze.settings(folder, Servers.neo4j(), TestBroker.KAFKA));
        contract = new Contract(fuze.api());
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldDescribeTheWriterAndQuarantine() {
        contract.call(200, "POST write", Map.of("statement", "RETURN $n AS n", "parameters", Map.of("n", 1)));
        String id = contract.call(
                        200, "POST writeAsync", Map.of("statements", List.of(Map.of("statement", "RETURN 1 / 0"))))
                .get("fuzeId")
                .asText();
        await().atMost(Api.PATIENCE)
                .until(() -> fuze.api().get("getTransactionResult/" + id).status() == 200);
        for (String path : List.of("checkTransactionRequestStatus", "getTransactionRequest", "getTransactionResult")) {
            contract.call(200, "GET " + path + "/{fuzeId}", null, id);
        }
        await().until(() -> !contract.call(200, "GET viewQuarantine", null)
                .get("quarantine")
                .isEmpty());
    }

    @Test
    void shouldDescribeStreams() {
        Map<String, Object> format = Map.of("type", "CypherJson", "query", "MERGE (:" + TestBroker.uniqueName() + ")");
        contract.call(
                200,
                "POST /api/v1/ingest/{name}",
                Map.of("type", "NumberIteratorIngest", "ingestLimit", 1, "format", format),
                "numbers");
        contract.call(200, "GET /api/v1/ingest", null);
        contract.call(200, "GET {cluster}/retrievePolicy/{name}", null, "default", "numbers");
        contract.call(200, "DELETE /api/v1/ingest/{name}", null, "numbers");
        contract.call(200, "POST /api/v1/query/cypher", Map.of("text", "RETURN 1"));
    }

    @Test
    void shouldDescribeStandingQueries() {
        String query = StandingApi.PATH + "/{name}";
        var output = StandingApi.output("CypherQuery", "query", "RETURN 1", "andThen", StandingApi.output("Drop"));

        contract.call(201, "POST " + query, StandingApi.standing("MATCH (n:Described) RETURN n.x"), "q");
        contract.call(201, "POST " + query + "/output/{output}", output, "q", "o");
        contract.call(202, "POST " + StandingApi.PATH + "/control/propagate", null);
        contract.call(200, "GET " + StandingApi.PATH, null);
        contract.call(200, "DELETE " + query + "/output/{output}", null, "q", "o");
        contract.call(200, "DELETE " + query, null, "q");
    }

    @Test
    void shouldDescribeTrialsAndTaps() {
        BrokerEndpoint topic = TestBroker.KAFKA.fresh();
        var policy = Examples.distribution(topic, Examples.rule("RETURN $txData AS out", TestBroker.KAFKA.fresh()));
        contract.call(
                200, "POST {cluster}/tryPolicy/{name}", Map.of("policy", policy, "message", 1), "default", "draft");
        String tail = contract.call(200, "POST tail", Map.of("endpoint", topic))
                .get("id")
                .asText();
        contract.call(
                200, "POST send", Map.of("endpoint", topic, "messages", List.of(Map.of("messageBase64", "/w=="))));
        await().atMost(Api.PATIENCE)
                .until(() -> !contract.call(200, "POST tail/{id}/next", null, tail)
                        .get("messages")
                        .isEmpty());
        contract.call(200, "DELETE tail/{id}", null, tail);
    }
}
