package dev.fuze.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.message.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests, and writer and worker policies, as users spell them. */
class WriterDocumentsTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'statement': 'RETURN $n', 'parameters': {'n': 1}, 'route': [{'broker': 'KAFKA', 'topic': 't'}]}",
                "{'statements': {'statement': 'RETURN $n', 'parameters': {'n': 1}}, 'sendResultsTo': {'broker': 'kafka', 'topic': 't'}}",
                """
        {'transactionRequest': {'statements': [{'statement': 'RETURN $n', 'parameters': {'n': 1}, 'status': 'NOT_RUN'}],
         'status': 'NOT_RUN', 'startTime': '1970-01-01T00:00:00Z', 'splitAllowed': null, 'Neo4jCredentials': null,
         'route': [{'broker': 'KAFKA', 'topic': 't'}], 'sendResultsTo': {'broker': 'KAFKA', 'topic': 't'}}}"""
            })
    void shouldReadEverySpellingOfARequest(String json) {
        TransactionRequest request = TransactionRequest.read(bytes(json));

        assertThat(request.statements())
                .containsExactly(new TransactionStatement("RETURN $n", Map.of("n", 1), null, null));
        assertThat(request.route()).extracting(BrokerEndpoint::topic).containsExactly("t");
        assertThat(request.splitAllowed()).isTrue();
        assertThat(TransactionRequest.read(Json.bytes(request))).isEqualTo(request);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                                | statements: needs at least one
            {'statements': [null]}                                            | statements[0]: is required
            {'statement': ' '}                                                | statement: must not be empty
            {'statement': 'A', 'statements': [{'statement': 'B'}]}            | cannot be given together
            {'statement': 'A', 'parameters': {'n': [99999999999999999999]}}   | 64 bits
            {'statement': 'A', 'fuzeId': 'a/b'}                               | fuzeId: must be
            {'statement': 'A', 'actions': {'onSucess': []}}                   | onSucess: is not a known field
            {'statement': 'A', 'route': {'broker': 'KAFKA'}}                  | route[0].topic
            {'statement': 'A', 'neo4jCredentials': {'uri': 'bolt://u:p@h'}}   | must not hold a user
            """)
    void shouldNameWhatIsWrongWithARequest(String json, String words) {
        assertThatThrownBy(() -> TransactionRequest.read(bytes(json))).hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'maxWriteAttempts': 0}                                           | maxWriteAttempts
            {'minBatchSize': 5, 'maxBatchSize': 4}                            | maxBatchSize
            {'minBatchSize': 5, 'maxBatchWait': '1h'}                         | maxBatchWait
            {'workers': {}}                                                   | at least one worker
            {'workers': {'w': {'cypher': 'RETURN 1'}}}                        | workers.w.listeningEndpoints
            {'workers': {'w': {'cypher': 'RETURN 1', 'fixedRate': 'soon'}}}   | workers.w.fixedRate: must be a whole
            {'workers': {'w': {'cypher': 'RETURN 1', 'fixedDelay': 0}}}       | workers.w.fixedDelay: must be from
            """)
    void shouldNameWhatIsWrongWithAPolicy(String json, String words) {
        assertThatThrownBy(() -> PolicyReader.read(bytes(json), null)).hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {"'60s', 60000", "'1000ms', 1000", "250, 250", "'250', 250", "'2h', 7200000"})
    void shouldReadADuration(String given, long millis) {
        String json = "{'workers': [{'cypher': 'RETURN 1', 'triggerType': 'FIXED_RATE', 'fixedRate': " + given
                + "}], 'defaultNeo4jCredentials': null}";

        var policy = (WorkerPolicy) PolicyReader.read(bytes(json), null).policy();

        assertThat(policy.workers().get("worker-0").fixedRate().millis()).isEqualTo(millis);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"password\": \"se\\\"cret\", x",
                "{'Password':'secret'}",
                "{password: secret}",
                "\"bolt://me:secret@host\"",
                "{\"password\":\"secret"
            })
    void shouldMaskPasswordsInBrokenJson(String text) {
        assertThat(new String(Passwords.maskText(text.getBytes(UTF_8)), UTF_8))
                .doesNotContain("cret")
                .contains(Passwords.MASK);
    }

    @Test
    void shouldRefuseNestingThatItsStoredFormCouldNotHold() {
        String deep = "{'statement': 'A', 'parameters': {'n': " + "[".repeat(198) + "]".repeat(198) + "}}";

        assertThatThrownBy(() -> TransactionRequest.read(bytes(deep))).hasMessageContaining("nested over 100");
    }

    private static byte[] bytes(String json) {
        return json.replace('\'', '"').getBytes(UTF_8);
    }
}
