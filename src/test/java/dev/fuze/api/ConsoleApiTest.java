package dev.fuze.api;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static dev.fuze.testing.TestBroker.SQS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.policy.PolicyReader;
import dev.fuze.testing.Api;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The console's files, and the requests that were made for it. No server is configured. */
class ConsoleApiTest {

    private static TestFuze fuze;

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data));
    }

    @AfterEach
    void clear() {
        fuze.deleteAllPolicies();
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @ParameterizedTest
    @CsvSource({"/, text/html", "/console/main.js, javascript", "/console/cytoscape.js, javascript"})
    void shouldServeTheConsoleWithoutTheToken(String path, String type) {
        Api.Reply reply = stranger().get(path);

        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.headers().get("content-type").getFirst()).contains(type);
        assertThat(reply.headers().get("content-security-policy").getFirst()).startsWith("default-src 'none'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/console/../Gate.class",
                "/console/%2e%2e/Gate.class",
                "/console/..%2fGate.class",
                "/console/..%5cGate.class",
                "/console/..%2f..%2f..%2f..%2fpom.xml",
                "/console/pom.xml",
                "/console/policies/",
                "/console/../1.0/fuze/listPolicies",
                "/1.0/fuze/examplePolicies"
            })
    void shouldGiveAStrangerNothingElse(String path) {
        assertThat(stranger().get(path).status()).isBetween(400, 404);
    }

    @Test
    void shouldListEveryRuleInWords() {
        var policy = distribution(
                RABBITMQ.endpoint("queue", "in"),
                rule("RETURN 1 AS out", KAFKA.endpoint("topic", "a"), SQS.endpoint("queue", "b")),
                rule(null, KAFKA.endpoint("topic", "c", "connection", "far")));
        fuze.api().save("p", policy).ok();

        JsonNode listed = fuze.api().get("listPolicies").ok().at("/policies/0");

        assertThat(listed.get("status").asText()).isEqualTo("INACTIVE");
        assertThat(listed.get("flows")).isEqualTo(Json.read("""
                [{"sources": ["RabbitMQ queue in"], "step": "Rule 0", "cypher": "RETURN 1 AS out",
                  "destinations": ["Kafka topic a", "SQS queue b"]},
                 {"sources": ["RabbitMQ queue in"], "step": "Rule 1 forwards all", "cypher": null,
                  "destinations": ["Kafka topic c on connection far"]}]""".getBytes(UTF_8), JsonNode.class));
    }

    @Test
    void shouldOfferExamplesThatAreValidPolicies() {
        JsonNode examples = fuze.api().get("examplePolicies").ok().get("examples");

        assertThat(examples).extracting(example -> example.get("name").asText()).contains("large-orders");
        examples.forEach(example -> PolicyReader.read(Json.bytes(example.get("policy")), null));
    }

    @Test
    void shouldTryAPolicyWithoutSavingIt() {
        var policy = distribution(KAFKA.endpoint("topic", "in"), rule(null, KAFKA.endpoint("topic", "out")));

        JsonNode result = tryPolicy(policy, "not JSON").ok().at("/results/0");

        assertThat(result.get("messages").toString()).isEqualTo("[\"not JSON\"]");
        assertThat(result.get("destinations").toString()).isEqualTo("[\"Kafka topic out\"]");
        assertThat(fuze.api().get("listPolicies").ok().get("policies")).isEmpty();
    }

    @Test
    void shouldSayWhyARuleCannotBeTried() {
        var policy =
                distribution(KAFKA.endpoint("topic", "in"), rule("RETURN 1 AS out", KAFKA.endpoint("topic", "out")));

        Api.Reply reply = tryPolicy(policy, "{}");

        assertThat(reply.status()).isEqualTo(503);
        assertThat(reply.text()).contains("fuze.neo4j.uri");
    }

    private static Api.Reply tryPolicy(Object policy, Object message) {
        return fuze.api().call("POST", "default/tryPolicy/p", object("policy", policy, "message", message));
    }

    private static Api stranger() {
        return new Api(fuze.api().url(), "");
    }
}
