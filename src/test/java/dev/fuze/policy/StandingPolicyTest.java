package dev.fuze.policy;

import static dev.fuze.testing.StandingApi.output;
import static dev.fuze.testing.StandingApi.standing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.cypher.StandingPattern;
import dev.fuze.message.Json;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StandingPolicyTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MATCH (a)-[:R*1..3]->(b) RETURN a.x                    | variable length
            MATCH (a)-[:R]->+(b) RETURN a.x                        | repetition
            MATCH p = (a)-->(b) RETURN a.x                         | path name
            MATCH (a), (b) WHERE a.x = b.x RETURN a.x              | not connected
            OPTIONAL MATCH (a) RETURN a.x                          | one plain MATCH
            MATCH (a) WITH a RETURN a.x                            | one plain MATCH
            MATCH (a) SET a.x = 1                                  | one plain MATCH
            MATCH (a) RETURN a.x AS x UNION MATCH (b) RETURN 1 AS x | one plain MATCH
            MATCH (a) WHERE NOT (a)-->() RETURN a.x                | reads beyond the match
            MATCH (a) WHERE COUNT { (a)--() } > 2 RETURN a.x       | reads beyond the match
            MATCH (a) RETURN count(*)                              | aggregate
            MATCH (a) RETURN a.x LIMIT 3                           | all matches at once
            MATCH (a) RETURN *                                     | name what it returns
            MATCH (a {x: $x}) RETURN a.x                           | no parameters
            MATCH (a $map) RETURN a.x                              | no parameters
            MATCH (a) WHERE a.due < datetime() RETURN a.x          | datetime() gives a new value
            MATCH (a) WHERE a.due < date({timezone: 'Z'}) RETURN 1 | date() gives a new value
            MATCH (a) RETURN rand()                                | rand() gives a new value
            MATCH (a) RETURN apoc.node.degree(a)                   | may read more than its arguments
            MATCH (a)-[r]->(b)-[r]->(c) RETURN a.x                 | used twice
            MATCH (a) RETURN a.x AS x, a.y AS x                    | same name
            MATCH (a) RETURN DISTINCT a.x                          | needs the mode MultipleValues
            MATCH ()-[r]->() RETURN DISTINCT id(r)                 | of one node
            MATCH (a) return distinct a.x                          | needs the mode DistinctId
            MATCH (a) RETURN b.x                                   | `b` is not defined
            """)
    void shouldRefuseAPatternWithTheReasonAndThePlace(String query, String reason) {
        assertThatThrownBy(() -> read(standing(query))).hasMessageContainingAll("pattern.query", reason, "at line 1");
    }

    @Test
    void shouldTakeADateThatIsNotTheClocks() {
        assertThat(read(standing("MATCH (a) WHERE date(a.due) < date({year: 2030}) RETURN a.x")))
                .isInstanceOf(StandingPolicy.class);
    }

    @Test
    void shouldCaptureOnlyThePropertiesThatThePatternReads() {
        var pattern = StandingPattern.parse(
                "MATCH (a:A {x: 1})-[r:R]->(b:B) WHERE a:C AND a <> b RETURN id(b), a.y, properties(r)", false);

        assertThat(pattern.relevantNodes())
                .contains("key IN ['_quineId', 'x', 'y']", "key IN ['_quineId']")
                .doesNotContain("WHERE true");
        assertThat(pattern.relevantRelationships()).contains("any(key IN it.keys WHERE true)");
    }

    static Stream<Arguments> badOutputs() {
        return Stream.of(
                Arguments.of(output("PostToSlack", "hookUrl", "hush"), "PostToSlack is not supported"),
                Arguments.of(output("PostToEndpoint", "url", "ftp://127.0.0.1/hush"), "outputs.o.url"),
                Arguments.of(output("PostToEndpoint", "url", "http://me:hush@127.0.0.1/"), "Authorization header"),
                Arguments.of(
                        output("PostToEndpoint", "url", "http://127.0.0.1/", "headers", Map.of("Key", "hush\n")),
                        "headers.Key"),
                Arguments.of(
                        output("WriteToKafka", "topic", "a b", "bootstrapServers", "127.0.0.1:1"), "outputs.o.topic"),
                Arguments.of(
                        output(
                                "WriteToKafka",
                                "topic",
                                "t",
                                "bootstrapServers",
                                "127.0.0.1:1",
                                "kafkaProperties",
                                Map.of("acks", "0")),
                        "acks"),
                Arguments.of(
                        output("CypherQuery", "query", "RETURN 1", "andThen", output("WriteToFile")), "andThen.path"));
    }

    @ParameterizedTest
    @MethodSource("badOutputs")
    void shouldRefuseAnOutputAtItsField(Map<String, Object> output, String words) {
        assertThatThrownBy(() -> read(standing("MATCH (a) RETURN a.x", "o", output)))
                .hasMessageContaining(words)
                .hasMessageNotContaining("hush");
    }

    @Test
    void shouldMaskAKafkaLoginAndTakeItBack() {
        var login = Map.of("type", "PlainLogin", "username", "me", "password", "hush");
        Policy policy = read(standing(
                "MATCH (a) RETURN a.x",
                "o",
                output("WriteToKafka", "topic", "t", "bootstrapServers", "127.0.0.1:1", "saslJaasConfig", login)));
        SavedPolicy saved = SavedPolicy.create(new PolicyId("default", "p"), policy);

        assertThat(saved.toJson().toString() + policy).doesNotContain("hush");
        assertThat(PolicyReader.read(Json.bytes(saved.toJson()), SavedPolicy.decode(saved.encode()))
                        .policy())
                .isEqualTo(policy);
    }

    private static Policy read(Object definition) {
        return PolicyReader.read(Json.bytes(definition), null).policy();
    }
}
