package dev.fuze.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyReaderTest {

    private static final String DISTRIBUTION = """
            {"listeningBrokerEndpoint": {"broker": "KAFKA", "topic": "in"},
             "neo4jCredentials": {"uri": "bolt+routing://127.0.0.1:1", "username": "u", "password": "real"},
             "forwardingRules": [{"cypher": "RETURN txData.n AS n", "resultKey": "n",
               "multicast": {"retry": 1, "brokers": [{"broker": "SQS", "queue": "out"}]}}]}""";

    private static final String TRIGGERS = """
            {"instances": {"a": {"uri": "bolt://127.0.0.1:1"}},
             "triggers": [{"triggerName": "t", "triggerCypher": "RETURN 1", "phase": "after", "includedInstances": ["a"]},
                          {"triggerName": "u", "triggerCypher": "RETURN 2"}]}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "resultKey"          | "resultkey"         | forwardingRules[0].resultkey: is not a known field
            "forwardingRules"    | "forwardingRule"    | forwardingRule: is not a known field
            "retry": 1           | "retry": -1         | forwardingRules[0].multicast.retry: must not be negative
            "retry": 1           | "retry": 1.5        | forwardingRules[0].multicast.retry: must be a whole number
            "retry": 1           | "retry": 9999999999 | forwardingRules[0].multicast.retry: is out of range
            "retry": 1           | "retry": 1, "retry": 2 | Duplicate field 'retry'
            "retry": 1,          | "retry": 1,,        | not JSON at line 4, column
            "SQS"                | "DIRECT"            | brokers[0].broker: must be one of KAFKA, RABBITMQ, SQS
            "broker": "KAFKA",   | ``                  | listeningBrokerEndpoint.broker: is required
            "topic": "in"        | "topic": "a b"      | listeningBrokerEndpoint.topic: is required for Kafka
            "KAFKA"              | "RABBITMQ"          | listeningBrokerEndpoint.exchange: is required
            "queue": "out"       | "queue": "out", "groupId": "g" | brokers[0].groupId: is for Kafka only
            "brokers": [         | "brokers": [null,   | multicast.brokers[0]: is required
            txData.n AS n        | txData.n AS         | forwardingRules[0].cypher:
            RETURN txData        | RETRUN txData       | line 1, column 1
            bolt+routing://      | http://             | neo4jCredentials.uri: must be like
            bolt+routing://      | bolt://u:real@      | neo4jCredentials.uri: must not hold a user
            0.1:1                | 0.1:99999           | neo4jCredentials.uri: must be like
            "real"               | real                | a word without quotes
            "real"               | "*****"             | neo4jCredentials.password: is masked
            {"listening          | {"status": "ON", "listening | status: must be one of ACTIVE
            """)
    void shouldNameWhatIsWrongWithADistributionPolicy(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(DISTRIBUTION.replace(right, wrong), null))
                .isInstanceOf(InvalidDocumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("real'")
                .hasMessageNotContaining(":real");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ["a"]     | ["b"]                           | triggers[0].includedInstances: b is not one of the instances [a]
            ["a"]     | ["a"], "excludedInstances": []  | triggers[0].excludedInstances: cannot be set together
            "after"   | "later"                         | triggers[0].phase: must be one of
            "u"       | "t"                             | triggers[1].triggerName: is used twice on the instance a
            RETURN 2  | RETURN $txData                  | triggers[1].phase: must be after
            RETURN 2  | RETURN (                        | triggers[1].triggerCypher:
            """)
    void shouldNameWhatIsWrongWithATriggerPolicy(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(TRIGGERS.replace(right, wrong), null)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                 | must be a JSON object
            {"tasks": []}      | orchestrator policies are not supported
            {"trigers": []}    | it has the fields [trigers]
            """)
    void shouldSayWhyABodyIsNoPolicy(String body, String message) {
        assertThatThrownBy(() -> read(body, null)).hasMessageContaining(message);
    }

    @Test
    void shouldReadAFileAsAnEditorOnWindowsSavesIt() {
        assertThat(read("\uFEFF" + DISTRIBUTION.replace("\n", "\r\n").replace("KAFKA", "kafka"), null))
                .isEqualTo(read(DISTRIBUTION, null));
    }

    @Test
    void shouldKeepTheRealPasswordWhenARetrievedPolicyIsSavedBack() {
        SavedPolicy saved = saved();

        Policy again = read(saved.toJson().toString(), saved);

        assertThat(again).isEqualTo(saved.policy());
        assertThat(again.databases().getFirst().driverUri()).hasToString("neo4j://127.0.0.1:1");
    }

    @Test
    void shouldNotSendAStoredPasswordToAnotherServer() {
        SavedPolicy saved = saved();

        assertThatThrownBy(() -> read(saved.toJson().toString().replace(":1", ":2"), saved))
                .hasMessageContaining("is masked");
    }

    @Test
    void shouldStoreAPolicyWhole() {
        SavedPolicy saved = saved().revise(read(TRIGGERS, null)).with(PolicyStatus.INACTIVE_WITH_ERROR, "why");

        assertThat(SavedPolicy.decode(saved.encode())).isEqualTo(saved);
    }

    @Test
    void shouldReadEveryExample() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("policies"))) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(PolicyReader.read(Files.readAllBytes(file), null)
                                    .status())
                            .isEqualTo(PolicyStatus.ACTIVE));
        }
    }

    private static SavedPolicy saved() {
        return SavedPolicy.create(PolicyId.parse("p"), read(DISTRIBUTION, null));
    }

    private static Policy read(String json, @Nullable SavedPolicy replaced) {
        return PolicyReader.read(json.getBytes(UTF_8), replaced).policy();
    }
}
