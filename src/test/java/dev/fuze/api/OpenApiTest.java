package dev.fuze.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Json;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyReader;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.runtime.PolicyFile;
import dev.fuze.testing.Api;
import dev.fuze.testing.Contract;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenApiTest {

    private static final String FORWARD = """
            {"status": "ACTIVE", "listeningBrokerEndpoint": {"broker": "KAFKA", "topic": "in"},
             "forwardingRules": [{"multicast": {"brokers": [{"broker": "SQS", "queue": "out"}]}}]}""";

    @TempDir
    static Path folder;

    private static TestFuze fuze;
    private static Contract contract;
    private static JsonNode policySchema;

    @BeforeAll
    static void start() {
        fuze = new TestFuze(TestFuze.settings(folder));
        contract = new Contract(fuze.api());
        policySchema = contract.call(200, "GET /policy.schema.json", null);
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldListEveryRoute() throws IOException {
        long routes = 0;
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/routes"))) {
            for (Path file : files.toList()) {
                routes += Pattern.compile("\"api:")
                        .matcher(Files.readString(file))
                        .results()
                        .count();
            }
        }

        assertThat(contract.document().get("paths").valueStream().flatMap(JsonNode::valueStream))
                .filteredOn(operation -> !operation.toString().contains("text/event-stream"))
                .hasSize((int) routes);
        assertThat(contract.document().findValuesAsText("$ref"))
                .allMatch(reference ->
                        contract.document().at(reference.substring(1)).isObject());
    }

    @Test
    void shouldDescribeRealAnswers() {
        contract.call(200, "POST {cluster}/savePolicy/{name}", FORWARD, "default", "a");
        contract.call(200, "POST {cluster}/savePolicy/{name}", FORWARD.replace("out", "other"), "default", "a");
        fuze.api().awaitTrouble("a", "missing");
        contract.call(503, "GET /health", null);
        for (String path : List.of(
                "status",
                "forwardingStatus",
                "listPolicies",
                "examplePolicies",
                "activeDistributionPolicies",
                "viewQuarantine",
                "doctor",
                "/metrics",
                "/api/v1/ingest")) {
            contract.call(200, "GET " + path, null);
        }
        for (String call : List.of(
                "GET {cluster}/retrievePolicy",
                "GET {cluster}/exportPolicy",
                "GET {cluster}/forwardingStatus",
                "POST {cluster}/deactivatePolicy",
                "DELETE {cluster}/deletePolicy")) {
            contract.call(200, call + "/{name}", null, "default", "a");
        }
        contract.call(200, "POST replayQuarantine", null);
        contract.call(200, "PUT uploads/{name}", "{}", "a");
        contract.call(400, "PUT uploads/{name}?offset=3", "{}", "a");
        contract.call(400, "PUT uploads/{name}", "{}", "..%2Ftoken");
        contract.call(200, "GET /health", null);
        contract.call(404, "GET {cluster}/retrievePolicy/{name}", null, "default", "a");
        contract.call(400, "POST {cluster}/savePolicy/{name}", "{}", "default", "a");
    }

    @Test
    void shouldAcceptEveryExampleAsWrittenAndAsShown() {
        assertThat(PolicyFile.in(Path.of("policies"))).isNotEmpty().allSatisfy(path -> {
            ObjectNode written = new PolicyFile(path).resolve(Map.of());
            Policy read = PolicyReader.read(Json.bytes(written), null).policy();
            assertThat(Contract.faults(policySchema, written)).isEmpty();
            assertThat(Contract.faults(
                            policySchema,
                            SavedPolicy.create(PolicyId.parse("a"), read).toJson()))
                    .isEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "topic": "in"      | "topics": "in"
            "broker": "KAFKA", | ''
            KAFKA              | PULSAR
            ACTIVE             | ON
            {"brokers"         | {"retry": 1.5, "brokers"
            """)
    void shouldRefuseWhatFuzeRefuses(String good, String bad) throws IOException {
        String policy = FORWARD.replace(good, bad);

        assertThat(fuze.api().save("bad", policy).status()).isEqualTo(400);
        assertThat(Contract.faults(policySchema, Json.MAPPER.readTree(policy))).isNotEmpty();
    }

    @Test
    void shouldServeThePageWithNoToken() {
        var stranger = new Api(fuze.api().url(), "none");
        List<String> files = Pattern.compile("(?:src|href)=\"(.*?)\"")
                .matcher(stranger.get("/openapi").text())
                .results()
                .map(found -> found.group(1))
                .toList();

        assertThat(files)
                .hasSize(4)
                .allMatch(file -> file.startsWith("/") && stranger.get(file).status() == 200);
        assertThat(stranger.get("/openapi.json").status()).isEqualTo(200);
    }
}
