package dev.fuze.api;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.message.Limits;
import dev.fuze.testing.Api;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The API by itself. No server is configured or up, which is no reason to refuse a policy. */
class PolicyApiTest {

    private static final String PASSWORD = "s3cret-of-the-graph";

    private static Path data;
    private static TestFuze fuze;
    private static String deadDatabase;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        data = folder;
        fuze = new TestFuze(TestFuze.settings(data));
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            deadDatabase = "bolt://127.0.0.1:" + socket.getLocalPort();
        }
    }

    @AfterEach
    void deletePolicies() {
        fuze.deleteAllPolicies();
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldFillInDefaultsAndMaskThePassword() {
        JsonNode saved = api().save("p", policy("RETURN 1 AS out")).ok().get("policy");

        assertThat(saved.get("status").asText()).isEqualTo("INACTIVE");
        assertThat(saved.get("listeningBrokerEndpoint").toString()).isEqualTo("""
                {"broker":"RABBITMQ","topic":null,"exchange":"x","exchangeType":"topic","routingKey":"k","durable":true,\
                "exclusive":false,"autoDelete":false,"prefetchCount":250,"queue":"q","region":null,"bucket":null}""");
        assertThat(saved.at("/forwardingRules/0/multicast").toString())
                .startsWith("{\"retry\":0,\"stopOnFailure\":false");
        assertThat(saved.at("/neo4jCredentials/password").asText()).isEqualTo("*****");
        assertThat(saved.at("/metadata/versions")).isEmpty();
        assertThat(Instant.parse(saved.at("/metadata/createdAt").asText())).isBeforeOrEqualTo(Instant.now());
        assertThat(api().get("default/retrievePolicy/p").ok().get("policy")).isEqualTo(saved);
    }

    @Test
    void shouldKeepEarlierVersionsButNotRepeats() {
        JsonNode first = api().save("p", policy("RETURN 1 AS out")).ok().get("policy");
        api().save("p", policy("RETURN 2 AS out")).ok();

        Api.Reply third = api().save("p", api().get("default/retrievePolicy/p").text());

        JsonNode metadata = third.ok().at("/policy/metadata");
        assertThat(metadata.get("createdAt")).isEqualTo(first.at("/metadata/createdAt"));
        assertThat(metadata.get("versions").findValuesAsText("cypher")).containsExactly("RETURN 1 AS out");
        assertThat(third.text()).doesNotContain(PASSWORD);
    }

    @Test
    void shouldListActivePoliciesByClusterAndKindAcrossARestart() {
        var active = policy("RETURN 1 AS out");
        active.put("status", "ACTIVE");
        api().save("on", active).ok();
        api().save("off", policy("RETURN 1 AS out")).ok();

        fuze.restart();

        assertThat(api().get("default/activeDistributionPolicies").ok().get("activePolicies"))
                .hasSize(1);
        assertThat(api().get("activeBrokerDistributionPolicies").ok().get("activePolicies"))
                .hasSize(1);
        assertThat(api().get("other/activeDistributionPolicies").ok().get("activePolicies"))
                .isEmpty();
        assertThat(api().get("activeTriggerPolicies").ok().get("activePolicies"))
                .isEmpty();
        assertThat(api().status("off").get("state").asText()).isEqualTo("STOPPED");
    }

    @Test
    void shouldShowTroubleInStatusHealthAndMetricsWithoutThePassword() throws IOException {
        String policy = api().activate(policy("RETURN 1 AS out"));

        JsonNode status = api().awaitTrouble(policy, "fuze.connections.rabbitmq.uri");
        Api.Reply health = new Api(api().url(), "").get("/health");
        String metrics = api().get("/metrics").text();

        assertThat(status.get("state").asText()).isEqualTo("WAITING");
        assertThat(status.get("cause").asText()).contains(deadDatabase);
        assertThat(health.status()).isEqualTo(503);
        assertThat(metrics)
                .contains("fuze_policy_healthy{kind=\"distribution\",policy=\"default/" + policy + "\"} 0.0");
        assertThat(status + health.text() + metrics).doesNotContain(PASSWORD);
        try (Stream<Path> files = Files.list(data)) {
            for (Path file : files.toList()) {
                assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain(PASSWORD);
            }
        }
    }

    @Test
    void shouldTakeAnyPrintableName() {
        String name = "Bestellungen%20%7B%7Bgro%C3%9F%7D%7D%20%26%3F";

        api().save(name, policy("RETURN 1 AS out")).ok();
        api().post("activatePolicy", name);
        JsonNode status = api().status(name);
        api().delete(name);

        assertThat(status.get("policy").asText()).isEqualTo("default/Bestellungen {{groß}} &?");
        assertThat(status.get("status").asText()).isEqualTo("ACTIVE");
        assertThat(api().get("default/retrievePolicy/" + name).status()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "default/retrievePolicy/p",
                "viewQuarantine",
                "/metrics",
                "/pom.xml",
                "/health/../metrics",
                "status/x"
            })
    void shouldAskForTheToken(String path) {
        assertThat(new Api(api().url(), "wrong").get(path).status()).isEqualTo(401);
    }

    @Test
    void shouldKeepItsGeneratedTokenAndNeverSendItBack() throws IOException {
        String token = api().token();

        fuze.restart();

        assertThat(Files.readString(data.resolve("token")).strip())
                .isEqualTo(token)
                .isEqualTo(api().token());
        assertThat(api().get("status").headers().toString()).doesNotContain(token);
        assertThat(new Api(api().url(), "").get("status").text()).isEqualTo("{\"status\":\"OK\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/pom.xml", "/routes/policies.yaml", "/fuze-data/token"})
    void shouldServeNoFile(String path) {
        assertThat(api().get(path).status()).isEqualTo(404);
    }

    @Test
    void shouldStartAgainWithAPolicyAtTheNestingLimit() {
        for (String cypher : List.of("RETURN 1 AS out", "RETURN 2 AS out")) {
            var policy = policy(cypher);
            policy.put(
                    "metadata", Json.read(("{\"a\":".repeat(198) + "1" + "}".repeat(198)).getBytes(UTF_8), Map.class));
            api().save("deep", policy).ok();
        }

        fuze.restart();

        assertThat(api().status("deep").get("kind").asText()).isEqualTo("distribution");
    }

    @Test
    void shouldLetNoQueryParameterWidenOrRedirectARequest() {
        api().save("kept", policy("RETURN 1 AS out")).ok();

        assertThat(api().call("DELETE", "default/deletePolicy/other?name=kept", null)
                        .status())
                .isEqualTo(404);
        assertThat(api().call("POST", "replayQuarantine?polcy=kept", null).status())
                .isEqualTo(400);
    }

    @Test
    void shouldRefuseARequestOverTheLimits() {
        Api.Reply deep = api().save("p", "{\"metadata\":" + "[".repeat(200) + "]".repeat(200) + "}");
        Api.Reply large = api().save("p", new byte[Limits.MESSAGE_BYTES + 1]);

        assertThat(deep.status()).isEqualTo(400);
        assertThat(deep.text()).contains("nested deeper than the limit of 200");
        assertThat(large.status()).isEqualTo(413);
        assertThat(large.text()).contains("64 MiB");
    }

    private static Map<String, Object> policy(String cypher) {
        var policy = distribution(
                RABBITMQ.endpoint("exchange", "x", "routingKey", "k", "queue", "q"),
                rule(cypher, KAFKA.endpoint("topic", "t")));
        policy.put("neo4jCredentials", object("uri", deadDatabase, "username", "neo4j", "password", PASSWORD));
        return policy;
    }

    private static Api api() {
        return fuze.api();
    }
}
