package dev.fuze.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Examples;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerCommandsIT {

    @TempDir
    static Path folder;

    private static Properties settings;
    private static TestFuze fuze;

    @BeforeAll
    static void start() {
        settings = TestFuze.settings(folder.resolve("data"), Servers.neo4j(), TestBroker.values());
        fuze = new TestFuze(settings);
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @ParameterizedTest
    @EnumSource
    void shouldTakeOnlyWhatItPrints(TestBroker broker) {
        ObjectNode fields = Json.MAPPER.valueToTree(broker.fresh());
        String endpoint = fields.toString();
        if (broker == TestBroker.KAFKA) {
            fields.put("groupId", TestBroker.uniqueName()).put("startPosition", "EARLIEST");
        }
        assertThat(fuze("send", endpoint, "@one", "twö\t2", "three").ok()).contains("Sent 3 messages");

        assertThat(fuze("tail", fields, "--consume", "-n", 2, "--timeout", 20).ok())
                .isEqualTo("@one\ntwö\t2\n");
        assertThat(fuze("tail", fields, "--consume", "-n", 1, "--timeout", 20).ok())
                .isEqualTo("three\n");
    }

    @Test
    void shouldKeepBytesAndKeysAndReportWhatIsRefused() throws IOException {
        String topic = "kafka:" + TestBroker.KAFKA.fresh().topic();
        Path large = Files.writeString(folder.resolve("large"), "x".repeat(2 << 20));
        Path binary = Files.write(folder.resolve("binary"), new byte[] {0, -1, -128});

        assertThat(fuze("send", topic, "--file", large, "--file", binary, "--key", "k")
                        .error(1))
                .contains("message 1 was refused");

        JsonNode message =
                fuze("tail", topic, "--from-start", "-n", 1, "--json").json();
        assertThat(message.get("messageBase64").binaryValue()).containsExactly(0, -1, -128);
        assertThat(message.get("key").asText()).isEqualTo("k");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka:", "rabbitmq:"})
    void shouldFollowFromNowOn(String scheme) {
        String endpoint = scheme + TestBroker.uniqueName();
        fuze("send", endpoint, "before");
        var tail = CompletableFuture.supplyAsync(
                () -> fuze("tail", endpoint, "--consume", "-n", 1, "--timeout", 20), Thread::startVirtualThread);

        await().atMost(Api.PATIENCE).until(() -> fuze("send", endpoint, "after") != null && tail.isDone());

        assertThat(tail.join().ok()).isEqualTo("after\n");
    }

    @Test
    void shouldListReplayAndDropQuarantine() throws IOException {
        BrokerEndpoint in = TestBroker.KAFKA.fresh();
        BrokerEndpoint out = TestBroker.KAFKA.fresh();
        String policy = fuze.api().activate(Examples.distribution(in, Examples.rule("RETURN $txData.n AS out", out)));
        TestBroker.KAFKA.send(in, "{bad\u001b[2J", "{worse", "{worst");
        List<String> ids = fuze.api().awaitQuarantine(policy, 3).stream()
                .map(entry -> entry.get("fuzeId").asText())
                .toList();

        Cli listed = fuze("quarantine", "list", "--policy", policy, "--limit", 2);
        assertThat(listed.ok()).contains(ids.get(0), ids.get(1), "not JSON").doesNotContain(ids.get(2), "\u001b");
        assertThat(listed.err()).contains("raise --limit");

        fuze("quarantine", "replay", ids.get(0), "--message", Files.writeString(folder.resolve("mended"), "{\"n\": 7}"))
                .ok();
        assertThat(fuze("tail", "kafka:" + out.topic(), "--from-start", "-n", 1, "--timeout", 20)
                        .ok())
                .isEqualTo("7\n");
        fuze("quarantine", "drop", ids.get(1)).ok();
        assertThat(fuze("quarantine", "replay", "--policy", policy).ok()).contains("Replayed 1 entry");
        assertThat(fuze.api()
                        .awaitQuarantine(policy, 1)
                        .getFirst()
                        .get("message")
                        .asText())
                .isEqualTo("{worst");
    }

    /** Classes that run from a folder have no version, so every plugin is of another one. */
    @Test
    void shouldFindEveryServerAndAPluginOfAnotherVersion() {
        assertThat(fuze("doctor").ok())
                .containsPattern("OK +Neo4j at .*version 5.26")
                .containsPattern("WARNING +plugin at .* has version \\d.*\n +Fix: copy fuze-neo4j-plugin.jar")
                .contains(
                        "connection kafka: it answers",
                        "connection rabbitmq: it answers",
                        "connection sqs: it answers");
    }

    @Test
    void shouldSayWhatToFixWithNoRunningFuze() throws IOException {
        var broken = (Properties) settings.clone();
        broken.setProperty("fuze.neo4j.username", "nobody");
        broken.setProperty(
                "fuze.connections.rabbitmq.uri", Servers.rabbitmq().uri().replaceFirst(":[^:]*@", ":hunter2@"));
        broken.setProperty("fuze.connections.sqs.secretKey", "hunter2");
        broken.setProperty("fuze.connections.spare.broker", "misspelt");
        Path config = folder.resolve("broken.properties");
        try (var out = Files.newBufferedWriter(config)) {
            broken.store(out, null);
        }

        Cli doctor = Cli.run("doctor", "--config", config, "--json");

        assertThat(doctor.exitCode()).isOne();
        assertThat(doctor.json().findValuesAsText("status"))
                .as(doctor.out())
                .containsExactly("FAILED", "OK", "FAILED", "FAILED", "FAILED");
        assertThat(doctor.out())
                .contains(
                        "fuze.neo4j.uri, .username",
                        "fuze.connections.rabbitmq.uri",
                        "fuze.connections.spare.brokers",
                        "S3")
                .doesNotContain("hunter2");
    }

    private static Cli fuze(Object... arguments) {
        return Cli.against(fuze.api(), arguments);
    }
}
