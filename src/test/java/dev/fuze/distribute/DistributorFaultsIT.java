package dev.fuze.distribute;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.numbered;
import static dev.fuze.testing.Examples.numbers;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.Inbox.received;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Limits;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.FuzeProcess;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.PlainKafka;
import dev.fuze.testing.PlainRabbitMq;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.neo4j.driver.Record;

/** What a distribution policy does when a destination, the store or the database lets it down. */
class DistributorFaultsIT {

    private static final String NUMBER = "RETURN txData.n AS out";

    private final BrokerEndpoint source = KAFKA.fresh();
    private final BrokerEndpoint healthy = KAFKA.fresh();
    private final String name = TestBroker.uniqueName();
    private final BrokerEndpoint unbound = RABBITMQ.endpoint("exchange", name, "routingKey", "k");
    private final BrokerEndpoint bound = RABBITMQ.endpoint("exchange", name, "routingKey", "k", "queue", name);

    private Properties settings;
    private TestFuze fuze;

    @BeforeEach
    void start(@TempDir Path data) {
        settings = TestFuze.settings(data, Servers.neo4j(), KAFKA, RABBITMQ);
        fuze = new TestFuze(settings);
    }

    @AfterEach
    void stop() {
        fuze.close();
    }

    @Test
    void shouldStoreForAFailingDestinationWhileTheOthersCarryOn() {
        String policy = api().activate(distribution(
                source, rule(NUMBER, object("retry", 2, "brokers", List.of(unbound, healthy)))));
        KAFKA.send(source, numbered(0, 10));
        api().awaitStatus(policy, status -> stored(status) == 10);
        KAFKA.send(source, numbered(10, 20));
        api().awaitStatus(policy, status -> stored(status) == 20);
        fuze.restart();
        api().awaitTrouble(policy, name);

        bindQueue();
        KAFKA.send(source, numbered(20, 30));

        assertThat(received(bound, 30)).isEqualTo(numbers(0, 30));
        assertThat(received(healthy, 30)).isEqualTo(numbers(0, 30));
        api().awaitStatus(
                        policy,
                        status -> status.get("cause").isNull()
                                && status.get("backlog").asInt() == 0);
        assertThat(api().quarantine(policy)).isEmpty();
    }

    @Test
    void shouldHoldLaterDestinationsAndTheSourceWithStopOnFailure() {
        BrokerEndpoint later = KAFKA.fresh();
        KAFKA.send(source, numbered(0, 10));
        String policy = api().activate(distribution(
                source, rule(NUMBER, object("stopOnFailure", true, "brokers", List.of(healthy, unbound, later)))));
        JsonNode waiting = api().awaitTrouble(policy, name);

        bindQueue();

        assertThat(waiting.get("backlog").asInt()).isEqualTo(10);
        assertThat(stored(waiting)).isZero();
        assertThat(waiting.at("/counts/sent").asInt()).isEqualTo(10);
        assertThat(received(bound, 10)).isEqualTo(numbers(0, 10));
        assertThat(received(later, 10)).isEqualTo(numbers(0, 10));
        assertThat(received(healthy, 10)).isEqualTo(numbers(0, 10));
    }

    @Test
    void shouldHoldTheSourceBackWhileTheStoreIsFull() {
        settings.setProperty("fuze.store.maxBytes", "250000");
        fuze.restart();
        String policy = api().activate(distribution(source, rule(null, unbound, healthy)));
        List<String> messages =
                Stream.of("a", "b", "c").map(letter -> letter.repeat(300_000)).toList();
        KAFKA.send(source, messages.get(0));
        api().awaitStatus(policy, status -> stored(status) == 1);
        KAFKA.send(source, messages.subList(1, 3));
        JsonNode full = api().awaitTrouble(policy, "the store is full");

        bindQueue();

        assertThat(full.get("backlog").asInt()).isEqualTo(3);
        assertThat(received(bound, 3).equals(messages)).isTrue();
        api().awaitStatus(policy, status -> status.get("backlog").asInt() == 0);
        assertThat(api().status(policy).at("/counts/sent").asInt()).isEqualTo(6);
    }

    @Test
    void shouldQuarantineWhatWaitedForARemovedDestinationAndReplayItToTheNewOne() {
        KAFKA.send(source, numbered(0, 5));
        String policy = api().activate(distribution(source, rule(NUMBER, unbound)));
        api().awaitStatus(
                        policy,
                        status -> stored(status) == 5 && status.get("backlog").asInt() == 5);
        api().save(policy, distribution(source, rule(NUMBER, healthy))).ok();
        JsonNode entry = api().awaitQuarantine(policy, 5).getFirst();

        JsonNode replayed =
                api().call("POST", "replayQuarantine?policy=" + policy, null).ok();

        assertThat(entry.get("errorCode").asText()).isEqualTo("Fuze.NoDestination");
        assertThat(replayed.get("replayed").asInt()).isEqualTo(5);
        assertThat(received(healthy, 5)).isEqualTo(numbers(0, 5));
    }

    @Test
    void shouldWaitOnAWrongPasswordAndHoldUpNoOtherPolicyOnItsQueue() {
        BrokerEndpoint queue = RABBITMQ.fresh();
        BrokerEndpoint late = KAFKA.fresh();
        var wrong = distribution(queue, rule(NUMBER, late));
        wrong.put(
                "neo4jCredentials",
                object("uri", Servers.neo4j().boltUri(), "username", "nobody", "password", "wrong"));
        String policy = api().activate(wrong);
        api().activate(distribution(queue, rule(NUMBER, healthy)));
        RABBITMQ.send(queue, numbered(0, 5));
        assertThat(received(healthy, 5)).isEqualTo(numbers(0, 5));
        api().awaitTrouble(policy, "authentication");

        api().save(policy, distribution(queue, rule(NUMBER, late))).ok();

        assertThat(received(late, 5)).isEqualTo(numbers(0, 5));
        assertThat(api().quarantine(policy)).isEmpty();
    }

    @Test
    void shouldDeliverTheRowsOfAWriteThatWasCutOffWithoutWritingAgain() {
        KAFKA.send(source, numbered(0, 5));
        var writing = rule(write(), object("stopOnFailure", true, "brokers", List.of(unbound)));
        String policy = api().activate(distribution(source, writing));
        api().awaitTrouble(policy, name);

        fuze.restart();
        api().save(policy, distribution(source, rule("RETURN 'new' AS out", healthy), writing))
                .ok();
        bindQueue();

        assertThat(received(healthy, 5)).containsOnly("\"new\"");
        assertThat(received(bound, 5)).isEqualTo(numbers(0, 5));
        assertThat(query("MATCH (n:" + name + ") RETURN count(n)").get(0).asInt())
                .isEqualTo(5);
    }

    @Test
    void shouldGoOnAfterARollBackToAWritingVersionAndLeaveNoMarkOnceDeleted() {
        var writing = distribution(source, rule(write(), healthy));
        String policy = api().activate(writing);

        for (int n = 0; n < 3; n++) {
            api().save(policy, n == 1 ? distribution(source, rule(NUMBER, healthy)) : writing)
                    .ok();
            KAFKA.send(source, numbered(n, n + 1));
            assertThat(received(healthy, n + 1)).isEqualTo(numbers(0, n + 1));
        }
        api().delete(policy);

        assertThat(query("MATCH (m:_FuzeMark) WHERE m._fuzeId CONTAINS '" + policy + "' RETURN count(m)")
                        .get(0)
                        .asInt())
                .isZero();
    }

    @Test
    void shouldSendWhatWaitedOnceTheDestinationIsGivenAQueue() {
        KAFKA.send(source, numbered(0, 5));
        String policy = api().activate(distribution(source, rule(NUMBER, unbound)));
        api().awaitStatus(
                        policy,
                        status -> stored(status) == 5 && status.get("backlog").asInt() == 5);

        api().save(policy, distribution(source, rule(NUMBER, bound))).ok();

        api().awaitStatus(policy, status -> status.get("backlog").asInt() == 0);
        assertThat(received(bound, 5)).isEqualTo(numbers(0, 5));
    }

    @Test
    void shouldStopWhenTheDatabaseIsBehindTheSource() throws Exception {
        KAFKA.send(source, numbered(0, 2));
        var policy = distribution(KAFKA.endpoint("topic", source.topic(), "groupId", name), rule(write(), healthy));
        String id = api().activate(policy);
        received(healthy, 2);
        api().post("deactivatePolicy", id);
        KAFKA.send(source, numbered(2, 5));
        try (Admin admin = PlainKafka.admin()) {
            admin.alterConsumerGroupOffsets(
                            name, Map.of(new TopicPartition(source.topic(), 0), new OffsetAndMetadata(4)))
                    .all()
                    .get();
        }

        api().post("activatePolicy", id);

        JsonNode stopped =
                api().awaitStatus(id, status -> status.get("state").asText().equals("STOPPED"));
        assertThat(stopped.get("cause").asText()).contains("up to offset 1", "the source is at 3");
        query("MATCH (m:_FuzeMark) WHERE m._fuzeId CONTAINS '" + id + "' DELETE m RETURN count(*)");
        api().post("activatePolicy", id);
        assertThat(received(healthy, 3)).containsExactly("0", "1", "4");
    }

    @ParameterizedTest
    @EnumSource(names = {"KAFKA", "RABBITMQ"})
    void shouldLoseNothingWhenKilledUnderLoad(TestBroker broker, @TempDir Path data) throws IOException {
        int count = 20_000;
        BrokerEndpoint from = broker.fresh();
        broker.send(from, numbered(0, count));
        try (var killed = new FuzeProcess(TestFuze.settings(data, Servers.neo4j(), KAFKA, RABBITMQ));
                Inbox inbox = KAFKA.listen(healthy)) {
            killed.api().activate(distribution(from, rule(write(), healthy)));
            inbox.await(1);

            killed.killAndRestart();
            int atRestart = inbox.messages().size();

            await().atMost(Api.PATIENCE).until(() -> Set.copyOf(inbox.bodies()).size() == count);
            assertThat(atRestart).isLessThan(count);
            assertThat(inbox.bodies().stream().distinct().toList()).isEqualTo(numbers(0, count));
            assertThat(inbox.messages().stream().map(Inbox.Received::id).distinct())
                    .hasSize(count);
        }
        Record written = query("MATCH (n:" + name + ") RETURN count(n), count(DISTINCT n.n)");
        assertThat(written.get(1).asInt()).isEqualTo(count);
        // These RabbitMQ messages have no id, so one batch may be written twice.
        assertThat(written.get(0).asInt()).isBetween(count, broker == KAFKA ? count : count + Limits.BATCH_COUNT);
    }

    private String write() {
        return "CREATE (n:" + name + " {n: txData.n}) " + NUMBER;
    }

    private void bindQueue() {
        PlainRabbitMq.bind(name, "k", name);
    }

    private static int stored(JsonNode status) {
        return status.at("/waiting/in the store").asInt();
    }

    private static Record query(String cypher) {
        return Servers.driver(Servers.neo4j())
                .executableQuery(cypher)
                .execute()
                .records()
                .getFirst();
    }

    private Api api() {
        return fuze.api();
    }
}
