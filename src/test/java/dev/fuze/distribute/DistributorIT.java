package dev.fuze.distribute;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.numbered;
import static dev.fuze.testing.Examples.numbers;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.Inbox.received;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static dev.fuze.testing.TestBroker.SQS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What rules make of messages, with every server up. */
class DistributorIT {

    private static final String NUMBER = "RETURN txData.n AS out";

    private static TestFuze fuze;
    private static Api api;

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA, RABBITMQ, SQS));
        api = fuze.api();
    }

    @AfterEach
    void deletePolicies() {
        fuze.deleteAllPolicies();
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @ParameterizedTest
    @EnumSource
    void shouldForwardInOrderToEveryBroker(TestBroker from) {
        BrokerEndpoint source = from.fresh();
        BrokerEndpoint[] destinations = {KAFKA.fresh(), RABBITMQ.fresh(), SQS.fresh()};
        from.send(source, numbered(0, 50));

        String policy = api.activate(
                distribution(source, rule("WITH {txData} AS m WHERE m.n >= 20 RETURN m.n AS out", destinations)));

        for (BrokerEndpoint destination : destinations) {
            assertThat(received(destination, 30))
                    .as(destination.broker().name())
                    .isEqualTo(numbers(20, 50));
        }
        JsonNode status = api.awaitStatus(
                policy,
                now -> now.at("/counts/received").asInt() == 50
                        && now.get("backlog").asInt() == 0);
        assertThat(status.at("/counts/sent").asInt()).isEqualTo(90);
        assertThat(status.get("state").asText()).isEqualTo("RUNNING");
    }

    @Test
    void shouldSendAnObjectForEachRowWithoutAResultKey() {
        BrokerEndpoint source = KAFKA.fresh();
        BrokerEndpoint destination = KAFKA.fresh();
        String cypher = "UNWIND txData.items AS item RETURN item, size(item), date('2030-01-02') AS day";
        api.activate(
                distribution(source, object("cypher", cypher, "multicast", object("brokers", List.of(destination)))));

        KAFKA.send(source, "{\"items\": [\"a\", \"bb\"]}", "{\"items\": []}", "\uFEFF{\"items\": [\"é\"]}\r\n");

        assertThat(received(destination, 3))
                .containsExactly(
                        "{\"item\":\"a\",\"size(item)\":1,\"day\":\"2030-01-02\"}",
                        "{\"item\":\"bb\",\"size(item)\":2,\"day\":\"2030-01-02\"}",
                        "{\"item\":\"é\",\"size(item)\":1,\"day\":\"2030-01-02\"}");
    }

    @Test
    void shouldForwardBytesUntouchedWithoutCypher() {
        BrokerEndpoint source = KAFKA.fresh();
        BrokerEndpoint destination = RABBITMQ.fresh();
        byte[] bytes = {0, -1, '{', -128};
        api.activate(distribution(source, rule(null, destination)));

        KAFKA.sendBytes(source, List.of(bytes));

        try (Inbox inbox = RABBITMQ.listen(destination)) {
            assertThat(inbox.await(1).getFirst().bytes()).isEqualTo(bytes);
        }
    }

    @Test
    void shouldKeepCypherThatLooksLikeCamelSyntaxAsText() {
        BrokerEndpoint source = KAFKA.fresh();
        BrokerEndpoint destination = KAFKA.fresh();
        String text = "{{env:HOME}} ${body} a&b=c+d %41 #e RAW(f)";
        api.activate(distribution(source, rule("RETURN '" + text + "' AS out", destination)));

        KAFKA.send(source, "{}");

        assertThat(received(destination, 1)).containsExactly('"' + text + '"');
    }

    @Test
    void shouldKeepTheSourceOrderAcrossRulesThatShareADestination() {
        BrokerEndpoint source = KAFKA.fresh();
        BrokerEndpoint destination = KAFKA.fresh();
        KAFKA.send(source, numbered(0, 20));

        api.activate(distribution(
                source,
                rule("WITH txData WHERE txData.n % 2 = 1 " + NUMBER, destination),
                rule("WITH txData WHERE txData.n % 2 = 0 " + NUMBER, destination)));

        assertThat(received(destination, 20)).isEqualTo(numbers(0, 20));
    }

    @Test
    void shouldRunWritingRulesAsIfMessageByMessage() {
        BrokerEndpoint source = KAFKA.fresh();
        BrokerEndpoint destination = KAFKA.fresh();
        String label = TestBroker.uniqueName();
        KAFKA.send(source, numbered(0, 5));

        api.activate(distribution(
                source,
                object(
                        "cypher",
                        "CREATE (:" + label + " {n: txData.n})",
                        "multicast",
                        object("brokers", List.of(destination))),
                rule("MATCH (n:" + label + ") RETURN count(n) AS out", destination)));

        assertThat(received(destination, 5)).isEqualTo(numbers(1, 6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "CREATE (:Written {n: txData.n}) "})
    void shouldQuarantineOnlyTheBadMessagesAndOnlyForTheRuleThatFails(String write) {
        BrokerEndpoint source = KAFKA.fresh();
        BrokerEndpoint divided = KAFKA.fresh();
        BrokerEndpoint plain = KAFKA.fresh();
        String deep = "[".repeat(201) + "]".repeat(201);
        KAFKA.send(source, "{\"n\":1}", "not json", "{\"n\":0}", deep, "{\"n\":3}");

        String policy = api.activate(
                distribution(source, rule(write + "RETURN 6 / txData.n AS out", divided), rule(write + NUMBER, plain)));

        assertThat(received(divided, 2)).containsExactly("6", "2");
        assertThat(received(plain, 3)).containsExactly("1", "0", "3");
        assertThat(api.awaitQuarantine(policy, 5))
                .extracting(
                        entry -> entry.get("step").asText(),
                        entry -> entry.get("message").asText(),
                        entry -> entry.get("errorCode").asText())
                .containsExactlyInAnyOrder(
                        tuple("rule 0", "not json", "Fuze.NotJson"),
                        tuple("rule 1", "not json", "Fuze.NotJson"),
                        tuple("rule 0", deep, "Fuze.OverLimit"),
                        tuple("rule 1", deep, "Fuze.OverLimit"),
                        tuple("rule 0", "{\"n\":0}", "Neo.ClientError.Statement.ArithmeticError"));
    }

    @Test
    void shouldReplayACorrectedMessageThroughItsRuleAlone() {
        BrokerEndpoint source = KAFKA.fresh();
        BrokerEndpoint destination = KAFKA.fresh();
        KAFKA.send(source, "{\"n\":0}");
        String policy = api.activate(distribution(
                source, rule("RETURN 6 / txData.n AS out", destination), rule("RETURN 'other' AS out", destination)));
        String id = api.awaitQuarantine(policy, 1).getFirst().get("fuzeId").asText();
        received(destination, 1);

        api.save(
                        policy,
                        distribution(
                                source,
                                rule("RETURN 'other' AS out", destination),
                                rule("RETURN 6 / txData.n AS out", destination)))
                .ok();

        api.call("POST", "replayQuarantine/" + id, "{\"n\":2}").ok();

        api.awaitStatus(policy, status -> status.get("backlog").asInt() == 0);
        assertThat(received(destination, 2)).containsExactly("\"other\"", "3");
        assertThat(api.quarantine(policy)).isEmpty();
    }

    @Test
    void shouldQuarantineWhatCanNeverFitOneDestination() {
        BrokerEndpoint source = RABBITMQ.fresh();
        BrokerEndpoint small = KAFKA.fresh();
        BrokerEndpoint large = RABBITMQ.fresh();
        byte[] noise = new byte[3 << 20];
        new Random(1).nextBytes(noise);
        RABBITMQ.sendBytes(source, List.of("first".getBytes(UTF_8), noise, "last".getBytes(UTF_8)));

        String policy = api.activate(distribution(source, rule(null, small, large)));

        assertThat(received(small, 2)).containsExactly("first", "last");
        assertThat(received(large, 3)).hasSize(3);
        JsonNode entry = api.awaitQuarantine(policy, 1).getFirst();
        assertThat(entry.get("step").asText()).contains(small.topic());
        assertThat(Base64.getDecoder().decode(entry.get("messageBase64").asText()))
                .isEqualTo(noise);
    }

    @Test
    void shouldStopWhenARuleFailsOnALongRunAndGoOnWhenActivatedAgain() {
        BrokerEndpoint source = KAFKA.fresh();
        BrokerEndpoint destination = KAFKA.fresh();
        KAFKA.send(source, Collections.nCopies(100, "{\"n\":0}"));
        String policy = api.activate(distribution(source, rule("RETURN 6 / txData.n AS out", destination)));
        JsonNode stopped = api.awaitTrouble(policy, "100 messages in a row");
        api.awaitStatus(policy, status -> status.get("status").asText().equals("INACTIVE_WITH_ERROR"));
        KAFKA.send(source, "{\"n\":2}");

        api.post("activatePolicy", policy);

        assertThat(stopped.get("cause").asText()).contains("rule 0", "by zero");
        assertThat(received(destination, 1)).containsExactly("3");
        assertThat(api.quarantine(policy)).hasSize(100);
    }

    @ParameterizedTest
    @EnumSource
    void shouldShowEveryMessageToEachPolicyOnOneSource(TestBroker broker) {
        BrokerEndpoint source = broker.fresh();
        BrokerEndpoint first = KAFKA.fresh();
        BrokerEndpoint second = KAFKA.fresh();
        api.activate(distribution(source, rule(NUMBER, first)));
        api.activate(distribution(source, rule(NUMBER, second)));

        broker.send(source, numbered(0, 25));

        assertThat(received(first, 25)).isEqualTo(numbers(0, 25));
        assertThat(received(second, 25)).isEqualTo(numbers(0, 25));
    }

    @ParameterizedTest
    @EnumSource(names = {"KAFKA", "RABBITMQ"})
    void shouldNeitherLoseNorRepeatWhileAPolicyIsSwappedUnderLoad(TestBroker broker) {
        BrokerEndpoint source = broker.fresh();
        BrokerEndpoint destination = KAFKA.fresh();
        String policy = api.activate(distribution(source, rule(NUMBER, destination)));

        for (int round = 0; round < 4; round++) {
            broker.send(source, numbered(round * 3000, (round + 1) * 3000));
            api.save(policy, distribution(source, rule(NUMBER + " // " + round, destination)))
                    .ok();
        }

        assertThat(received(destination, 12_000)).isEqualTo(numbers(0, 12_000));
    }

    @Test
    void shouldLeaveMessagesAtTheSourceWhileInactive() {
        BrokerEndpoint source = RABBITMQ.fresh();
        String policy = api.activate(distribution(source, rule(null, KAFKA.fresh())));

        api.post("deactivatePolicy", policy);
        RABBITMQ.send(source, "kept");

        assertThat(received(source, 1)).containsExactly("kept");
    }

    @Test
    void shouldRefuseWhatOnlyTheServerKnowsToBeWrong() {
        BrokerEndpoint source = KAFKA.endpoint("topic", "in");
        BrokerEndpoint destination = KAFKA.endpoint("topic", "out");

        Api.Reply function = api.save("wrong", distribution(source, rule("RETURN nosuch(txData) AS out", destination)));
        Api.Reply column = api.save("wrong", distribution(source, rule("RETURN 1 AS other", destination)));

        assertThat(function.status()).isEqualTo(400);
        assertThat(function.text()).contains("forwardingRules[0].cypher", "nosuch", "column 8");
        assertThat(column.status()).isEqualTo(400);
        assertThat(column.text()).contains("forwardingRules[0].resultKey", "other");
    }
}
