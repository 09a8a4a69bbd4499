package dev.fuze.policy.ingest;

import static dev.fuze.testing.StreamApi.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.message.Json;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyReader;
import dev.fuze.policy.SavedPolicy;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuineSettingsTest {

    private static final String KAFKA = "'type':'KafkaIngest','bootstrapServers':'127.0.0.1:1','topics':['a']";
    private static final String NUMBERS = "'type':'NumberIteratorIngest'";
    private static final String MODEL =
            NUMBERS + ",'format':{'type':'GraphJson','model':{'nodes':[{'name':'A','key':['k']}],"
                    + "'edges':[{'name':'E','from':'A','to':'A','direction':0}]}";

    static Stream<Arguments> refusals() {
        return Stream.of(
                Arguments.of("'type':'KinesisIngest'", "KinesisIngest is not supported"),
                Arguments.of(NUMBERS + ",'format':{'type':'CypherProtobuf'}", "CypherProtobuf is not supported"),
                Arguments.of(NUMBERS + ",'speed':1", "speed: is not a known field"),
                Arguments.of(
                        NUMBERS + ",'format':{'type':'CypherCsv','query':'CREATE ()','escapeChar':'Backslash'}",
                        "format.escapeChar"),
                Arguments.of(NUMBERS + ",'format':{'type':'CypherJson','query':'CREATE ('}", "format.query"),
                Arguments.of(KAFKA.replace("['a']", "{'a':[0]}"), "topics: must be a list"),
                Arguments.of(KAFKA + ",'autoOffsetReset':'none'", "autoOffsetReset: none"),
                Arguments.of(
                        KAFKA + ",'kafkaProperties':{'interceptor.classes':'x'}",
                        "kafkaProperties.interceptor.classes"),
                Arguments.of(
                        KAFKA + ",'saslJaasConfig':{'type':'OAuthBearerLogin','clientId':'a'}", "OAuthBearerLogin"),
                Arguments.of("'type':'FileIngest','path':'a','fileIngestMode':'NamedPipe'", "NamedPipe"),
                Arguments.of("'type':'FileIngest','path':'a','encoding':'no such'", "encoding"),
                Arguments.of("'type':'ServerSentEventsIngest','url':'file:///a'", "url: must be"),
                Arguments.of(
                        MODEL.replace("GraphJson", "GraphCsv") + ",'headers':['x'],'mapping':{'nodes':{'A':{}}}}",
                        "headers: lacks k"),
                Arguments.of(MODEL + ",'mapping':{'nodes':{'B':{}}}}", "format.mapping.nodes.B"),
                Arguments.of(
                        MODEL + ",'mapping':{'nodes':{'A':{'fields':{'z':'y'}}}}}", "fields.z: is not an attribute"),
                Arguments.of(
                        MODEL + ",'mapping':{'nodes':{'A_0':{},'A_1':{'fields':{'k':'y'}}}}}",
                        "mapping.edges: is required"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void shouldRefuseByName(String fields, String words) {
        assertThatThrownBy(() -> read(fields))
                .isInstanceOf(InvalidDocumentException.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                KAFKA
                        + ",'sslKeyPassword':'hush','saslJaasConfig':{'type':'PlainLogin','username':'u','password':'hush'},"
                        + "'kafkaProperties':{'sasl.jaas.config':'hush','ssl.keystore.key':'hush','client.id':'c'}",
                "'type':'S3Ingest','bucket':'b','key':'k','credentials':{'accessKeyId':'hush','secretAccessKey':'hush'}",
                "'type':'ServerSentEventsIngest','url':'http://u:hush@127.0.0.1:1/a?key=hush'"
            })
    void shouldMaskSecretsAndTakeThemBackOnlyForTheSameSource(String fields) {
        IngestPolicy policy = read(fields);
        var saved = SavedPolicy.decode(
                SavedPolicy.create(new PolicyId("default", "s"), policy).encode());
        String shown = saved.toJson().toString();

        assertThat(shown + QuineSettings.of(policy) + policy).doesNotContain("hush");
        assertThat(PolicyReader.read(shown.getBytes(UTF_8), saved).policy()).isEqualTo(policy);
        assertThatThrownBy(() -> PolicyReader.read(
                        shown.replace(":1", ":2").replace("\"b\"", "\"c\"").getBytes(UTF_8), saved))
                .hasMessageContaining("masked");
    }

    private static IngestPolicy read(String fields) {
        return (IngestPolicy) PolicyReader.read(QuineSettings.toPolicy(Json.bytes(json("{" + fields + "}"))), null)
                .policy();
    }
}
