package dev.fuze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.runtime.PolicyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {

    static final String FORWARD = """
            listeningBrokerEndpoint: {broker: KAFKA, topic: arrivals}
            neo4jCredentials: {uri: "bolt://graph.invalid", username: fuze, password: "{{env:SECRET_OF_THE_TEST}}"}
            forwardingRules:
              - multicast: {brokers: [{broker: KAFKA, topic: departures}]}
            """;

    @TempDir
    Path folder;

    @Test
    void shouldAcceptEveryExample() {
        assertThat(Cli.run("check", "policies").ok()).contains("large-orders.json: a valid distribution policy");
    }

    @Test
    void shouldNeedNoSecret() throws IOException {
        assertThat(Cli.run("check", write("a.yaml", FORWARD)).ok())
                .contains("a valid distribution", "SECRET_OF_THE_TEST is not set");
    }

    @Test
    void shouldNameEachFaultOfEachFile() throws IOException {
        write("a.yml", FORWARD.replace("multicast: {", "multicast: {retry: -1, "));
        write("b.json", "{\"forwardingRules\": [");
        write("c.yaml", FORWARD);
        write("d.yaml", FORWARD + "    cypher: RETURN RETURN RETURN\n");

        Cli check = Cli.run("check", folder, "--json");

        assertThat(check.exitCode()).isOne();
        assertThat(check.json().findValuesAsText("valid")).containsExactly("false", "false", "true", "false");
        assertThat(check.json().findValuesAsText("field"))
                .containsExactly("forwardingRules[0].multicast.retry", "", "forwardingRules[0].cypher");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'a: [hunter2'              | not YAML at line 1
            '{a: 1, a: hunter2}'       | duplicate key a
            'password: {{env:SECRET}}' | needs its quotes
            '- hunter2'                | the fields of one policy
            ''                         | the file is empty
            '&a {b: *a}'               | nested deeper
            """)
    void shouldExplainBadYamlWithoutQuotingIt(String yaml, String words) throws IOException {
        Cli check = Cli.run("check", write("a.yaml", yaml));

        assertThat(check.exitCode()).isOne();
        assertThat(check.out()).contains(words).doesNotContain("hunter2");
    }

    @Test
    void shouldReadYamlAsItIsMeant() throws IOException {
        var file = new PolicyFile(write("a.yaml", """
                first: &endpoint {topic: 007, queue: no, key: ~}
                second: {<<: *endpoint, retry: 2}
                secret: "<{{env:SECRET}}> {{env:ABSENT:fallback}} {{other}}"
                """));

        JsonNode policy = file.resolve(Map.of("SECRET", "\"$1\\ {{env:SECRET}}"));

        assertThat(policy.get("second"))
                .isEqualTo(
                        Json.MAPPER.readTree("{\"topic\": \"007\", \"queue\": \"no\", \"key\": null, \"retry\": 2}"));
        assertThat(policy.get("secret").asText()).isEqualTo("<\"$1\\ {{env:SECRET}}> fallback {{other}}");
    }

    @Test
    void shouldExportAFileWithNoServerAndNoSecret() throws IOException {
        Path file = write(
                "forward.yaml",
                FORWARD.replace("{{env:SECRET_OF_THE_TEST}}", "hunter2") + "    cypher: RETURN 1 AS one\n");

        assertThat(Cli.run("export", file).ok())
                .contains("fuze-kafka:arrivals", "FUZE_PASSWORDS_DEFAULT_FORWARD_")
                .doesNotContain("hunter2");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
