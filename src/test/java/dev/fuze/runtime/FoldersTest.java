package dev.fuze.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.testing.Api;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldersTest {

    private static final String POLICY = """
            metadata: {description: "{{env:PATH}}"}
            listeningBrokerEndpoint: {broker: KAFKA, topic: %s}
            forwardingRules: [{multicast: {brokers: [{broker: KAFKA, topic: out}]}}]
            """;
    private static final String GREETER = """
            - rest: {get: [{path: /greet, to: "direct:greet"}]}
            - route:
                id: greeter
                from: {uri: "direct:greet", steps: [{setBody: {constant: "%s"}}]}
            """;

    @TempDir
    Path folder;

    private Properties settings;

    @BeforeEach
    void nameTheFolders() throws IOException {
        settings = TestFuze.settings(folder.resolve("data"));
        settings.setProperty(
                Folders.POLICIES,
                Files.createDirectory(folder.resolve("policies")).toString());
        settings.setProperty(
                Folders.ROUTES, Files.createDirectory(folder.resolve("routes")).toString());
    }

    @Test
    void shouldFollowThePolicyFilesAtEachStart() throws IOException {
        write("policies/kept.yaml", POLICY.formatted("a"));
        write("policies/east/resting.yml", POLICY.formatted("a") + "status: INACTIVE");
        write("policies/.hidden/ignored.json", "nonsense");
        Path removed = write("policies/removed.yaml", POLICY.formatted("a"));
        try (var fuze = new TestFuze(settings)) {
            JsonNode kept = policy(fuze, "kept");
            assertThat(kept.at("/status").asText()).isEqualTo("ACTIVE");
            assertThat(kept.at("/metadata/description").asText()).isEqualTo(System.getenv("PATH"));
            assertThat(fuze.api()
                            .get("east/forwardingStatus/resting")
                            .ok()
                            .get("status")
                            .asText())
                    .isEqualTo("INACTIVE");
            fuze.api()
                    .save("posted", kept.toString().replace(System.getenv("PATH"), "{{env:PATH}}"))
                    .ok();

            Files.delete(removed);
            fuze.restart();

            assertThat(policy(fuze, "kept")).isEqualTo(kept);
            assertThat(policy(fuze, "removed").at("/status").asText()).isEqualTo("INACTIVE");
            assertThat(policy(fuze, "posted").at("/status").asText()).isEqualTo("ACTIVE");
            assertThat(policy(fuze, "posted").at("/metadata/description").asText())
                    .isEqualTo("{{env:PATH}}");
        }
    }

    @Test
    void shouldReloadChangesAndOutliveMistakes() throws IOException {
        settings.setProperty(Folders.RELOAD, "true");
        settings.setProperty("greeting", "hello");
        write("routes/greet.v1.yml", GREETER.formatted("{{greeting}}"));
        write("policies/a.yaml", POLICY.formatted("first"));
        try (var fuze = new TestFuze(settings)) {
            assertThat(fuze.api().get("/greet").text()).isEqualTo("hello");
            assertThat(new Api(fuze.api().url(), "wrong").get("/greet").status())
                    .isEqualTo(401);

            write("routes/greet.v1.yml", GREETER.formatted("again"));
            write("policies/a.yaml", POLICY.formatted("second"));
            await().until(() -> fuze.api().get("/greet").text().equals("again"));
            await().until(() -> policy(fuze, "a").toString().contains("second"));

            write("routes/greet.v1.yml", GREETER.formatted("{{unknown}}"));
            await().pollDelay(Duration.ofSeconds(1))
                    .until(() -> fuze.api().get("/greet").text().equals("again"));

            Files.delete(folder.resolve("routes/greet.v1.yml"));
            await().until(() -> fuze.api().get("/greet").status() == 404);
            assertThat(fuze.api().status("a").get("status").asText()).isEqualTo("ACTIVE");
        }
    }

    @Test
    void shouldReportOnAUsersRoute() throws IOException {
        write("routes/a.yaml", "- from: {uri: 'fuze-kafka:in?policy=mine', steps: [{to: 'log:x'}]}");
        try (var fuze = new TestFuze(settings)) {
            Api.Reply health = fuze.api().get("/health");

            assertThat(health.status()).isEqualTo(503);
            assertThat(health.json().at("/checks/0").toString()).contains("mine", "kafka.brokers is missing");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            policies/bad.json | '{"triggers": []}'                                                     | instances: is required
            policies/a.json   | '{}'                                                                   | the kind of policy is unclear
            routes/bad.yaml   | '- from: {uri: "nothing:here", steps: [{to: "log:x"}]}'                | nothing
            routes/bad.yaml   | '- from: {uri: "direct:x", stepz: []}'                                 | stepz
            routes/bad.yaml   | '- route: {id: default.a.source, from: {uri: "direct:x", steps: [{to: "log:x"}]}}' | is taken
            """)
    void shouldNotStartOnABadFile(String file, String text, String words) throws IOException {
        write("policies/a.yaml", POLICY.formatted("in"));
        write(file, text);

        assertThatThrownBy(() -> new TestFuze(settings)).hasMessageContainingAll(file, words);
    }

    private static JsonNode policy(TestFuze fuze, String name) {
        return fuze.api().get("default/retrievePolicy/" + name).ok().get("policy");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
