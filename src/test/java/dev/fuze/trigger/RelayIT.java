package dev.fuze.trigger;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.Examples.trigger;
import static dev.fuze.testing.Examples.triggers;
import static dev.fuze.testing.Inbox.received;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static dev.fuze.testing.TestBroker.SQS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.devstack.Neo4jServer;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.PlainKafka;
import dev.fuze.testing.PlainRabbitMq;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.neo4j.driver.Record;

/** The whole path: a write to Neo4j, a trigger policy, the outbox, its relay, a broker. */
class RelayIT {

    private static TestFuze fuze;

    private final String label = TestBroker.uniqueName();

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA, RABBITMQ, SQS));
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
    void shouldCarryAChangeThroughABrokerAndARuleInCypher3(TestBroker broker) {
        BrokerEndpoint changes = broker.fresh();
        BrokerEndpoint heavy = KAFKA.fresh();
        api().activate(triggers(
                Servers.neo4j(),
                trigger(
                        "before",
                        "UNWIND {createdNodes} AS n WITH n WHERE NOT exists(n.ref) SET n.ref = lower('P') + n.grams"),
                sending(changes)));
        api().activate(distribution(changes, rule("""
                WITH {txData} AS tx WITH tx.assignedNodeProperties.byLabel.%s AS parcels
                UNWIND filter(uid IN keys(parcels) WHERE any(c IN parcels[uid] WHERE c.key = 'grams' AND c.value > 50)) AS out
                RETURN out""".formatted(label), heavy)));

        Stream.of(70, 20, 90).forEach(grams -> run(Servers.neo4j(), "CREATE (:" + label + " {grams: " + grams + "})"));

        assertThat(received(heavy, 2)).containsExactly('"' + uid("p70") + '"', '"' + uid("p90") + '"');
    }

    @Test
    void shouldCaptureOnNeo4j2026AndStopOnceDeactivated() {
        BrokerEndpoint changes = KAFKA.fresh();
        String policy = api().activate(triggers(Servers.neo4j2026(), sending(changes)));
        create(Servers.neo4j2026(), "a");

        api().post("deactivatePolicy", policy);

        assertThat(created(changes, 1)).containsExactly(uid("a"));
        assertThat(run(Servers.neo4j2026(), "CALL fuze.trigger.list()"))
                .noneMatch(row -> row.toString().contains(policy));
    }

    @Test
    void shouldKeepOneNodesChangesInOrderOnSixPartitionsAndUnderTwoNamesForTheDatabase() {
        BrokerEndpoint changes = PlainKafka.topic(6, Map.of());
        var credentials = new HashMap<>(TestFuze.credentials(Servers.neo4j()));
        credentials.put("database", "neo4j");
        api().activate(object("instances", Map.of("db", credentials), "triggers", List.of(sending(changes))));

        create(Servers.neo4j(), "a");
        IntStream.range(0, 20).forEach(n -> run(Servers.neo4j(), "MATCH (n:" + label + ") SET n.n = " + n));
        run(Servers.neo4j(), "MATCH (n:" + label + ") DELETE n");

        List<JsonNode> events =
                received(changes, 22).stream().map(RelayIT::json).toList();
        assertThat(events)
                .hasSize(22)
                .extracting(event -> event.get("transactionId").asLong())
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(events.getLast().get("deletedNodes").has(uid("a"))).isTrue();
    }

    @Test
    void shouldKeepCapturingWhenThePolicyNamesItsDatabaseInAnotherWay() {
        BrokerEndpoint changes = KAFKA.fresh();
        var policy = triggers(Servers.neo4j(), sending(changes));
        String name = api().activate(policy);
        var credentials = new HashMap<>(TestFuze.credentials(Servers.neo4j()));
        credentials.put("database", "neo4j");
        policy.put("instances", Map.of("db", credentials));

        api().save(name, policy).ok();
        create(Servers.neo4j(), "a");

        assertThat(created(changes, 1)).containsExactly(uid("a"));
    }

    @Test
    void shouldKeepWhatCannotBeSentAndHoldUpNoOtherDestination() {
        BrokerEndpoint changes = KAFKA.fresh();
        String policy = api().activate(
                        triggers(Servers.neo4j(), sending(KAFKA.endpoint("topic", "not a topic")), sending(changes)));

        create(Servers.neo4j(), "a");
        create(Servers.neo4j(), "b");

        assertThat(created(changes, 2)).containsExactly(uid("a"), uid("b"));
        api().awaitTrouble(policy, "not a topic");
        api().awaitStatus(policy, status -> status.at("/waiting/in the store").asInt() == 2);
        api().call("POST", "quarantineBacklog?policy=outbox", null).ok();
        assertThat(api().quarantine("outbox")).hasSize(2);
        api().awaitStatus(policy, status -> status.get("cause").isNull());
    }

    @Test
    void shouldLetOtherRoutingKeysPassOneThatReachesNoQueue() {
        String send = "CALL apoc.broker.send('rabbitmq', {n: %d}, {exchangeName: '" + label + "', routingKey: '%s'})";
        BrokerEndpoint early = PlainRabbitMq.bind(label, "early", label + "-early");
        run(Servers.neo4j(), send.formatted(0, "late"));
        run(Servers.neo4j(), send.formatted(1, "early"));
        run(Servers.neo4j(), send.formatted(2, "late"));
        assertThat(received(early, 1)).containsExactly("{\"n\":1}");
        await().atMost(Api.PATIENCE).until(() -> api().get("/health").text().contains("late"));

        BrokerEndpoint late = PlainRabbitMq.bind(label, "late", label + "-late");

        assertThat(received(late, 2)).containsExactly("{\"n\":0}", "{\"n\":2}");
    }

    @Test
    void shouldDeliverInOrderAfterTheBrokerAndTheDatabaseWereDown() {
        BrokerEndpoint changes = RABBITMQ.fresh();
        Neo4jServer neo4j = Servers.neo4j();
        var rabbitmq = Servers.rabbitmq();
        api().activate(triggers(neo4j, sending(changes)));
        api().activate(distribution(RABBITMQ.fresh(), rule(null, KAFKA.fresh())));
        rabbitmq.stop();
        await().atMost(Api.PATIENCE)
                .until(
                        () -> api().get("/health"),
                        health -> health.status() == 503 && health.text().contains("RabbitMQ"));

        Stream.of("a", "b", "c").forEach(ref -> create(neo4j, ref));
        neo4j.stop();
        neo4j.start();
        create(neo4j, "d");
        rabbitmq.start();

        try (Inbox inbox = RABBITMQ.listen(changes)) {
            await().atMost(Api.PATIENCE)
                    .untilAsserted(
                            () -> assertThat(inbox.bodies().stream().distinct().map(RelayIT::createdUid))
                                    .containsExactly(uid("a"), uid("b"), uid("c"), uid("d")));
        }
        await().atMost(Api.PATIENCE).untilAsserted(() -> api().get("/health").ok());
    }

    @Test
    void shouldQuarantineTheChangeOnWhichATriggerFails() {
        String policy = api().activate(
                        triggers(
                                Servers.neo4j(),
                                trigger(
                                        "after",
                                        "CALL apoc.broker.send('kafka', {n: 1 / size(keys($txData.deletedNodes))}, {topic: 't'}) YIELD message RETURN 1")));

        create(Servers.neo4j(), "a");

        JsonNode entry = api().awaitQuarantine(policy, 1).getFirst();
        assertThat(entry.get("errorMessage").asText()).contains("by zero");
        assertThat(createdUid(entry.get("message").asText())).isEqualTo(uid("a"));
    }

    private static Map<String, Object> sending(BrokerEndpoint to) {
        String configuration = switch (to.broker()) {
            case KAFKA -> "topic: '%s'".formatted(to.topic());
            case RABBITMQ ->
                "exchangeName: '%s', routingKey: '%s', queueName: '%s'"
                        .formatted(to.exchange(), to.routingKey(), to.queue());
            case SQS -> "queueName: '%s'".formatted(to.queue());
        };
        return trigger(
                "after",
                "CALL apoc.broker.send('%s', {txData}, {%s}) YIELD message RETURN 1"
                        .formatted(to.connectionName(), configuration));
    }

    private void create(Neo4jServer database, String ref) {
        run(database, "CREATE (:" + label + " {ref: '" + ref + "'})");
    }

    private String uid(String ref) {
        return "`" + label + "`:`ref`:`" + ref + "`";
    }

    private static List<String> created(BrokerEndpoint changes, int count) {
        return received(changes, count).stream().map(RelayIT::createdUid).toList();
    }

    private static String createdUid(String txData) {
        return json(txData).get("createdNodes").fieldNames().next();
    }

    private static JsonNode json(String text) {
        return Json.read(text.getBytes(UTF_8), JsonNode.class);
    }

    private static List<Record> run(Neo4jServer database, String cypher) {
        return Servers.driver(database).executableQuery(cypher).execute().records();
    }

    private static Api api() {
        return fuze.api();
    }
}
