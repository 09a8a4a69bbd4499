package dev.fuze.work;

import static dev.fuze.testing.Examples.numbered;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Inbox.received;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.BoltProxy;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.driver.Record;

class WorkerIT {

    private static TestFuze fuze;

    private final String label = TestBroker.uniqueName();
    private final BrokerEndpoint source = KAFKA.fresh();
    private final BrokerEndpoint results = KAFKA.fresh();

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA, RABBITMQ));
    }

    @AfterEach
    void stopWorkers() {
        fuze.deleteAllPolicies();
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldChainWorkersThroughTheirRoutes() {
        BrokerEndpoint between = RABBITMQ.fresh();
        KAFKA.send(source, numbered(1, 3));

        String policy = activate(
                "double", listening(source, "UNWIND [1, 2] AS by RETURN $message.n * by AS n", between),
                "keep", listening(between, "CREATE (x:" + label + " {n: message.n}) RETURN x.n AS kept", results));

        assertThat(received(results, 4))
                .containsExactly("{\"kept\":1}", "{\"kept\":2}", "{\"kept\":2}", "{\"kept\":4}");
        assertThat(fuze.api().get("default/activeWorkerPolicies").text()).contains(results.topic());
        assertThat(fuze.api().quarantine(policy)).isEmpty();
    }

    @Test
    void shouldGiveEveryMessageOfATopicToEachWorker() {
        KAFKA.send(source, numbered(0, 3));
        String create = "CREATE (:" + label + ") RETURN $message.n AS n";

        activate("one", listening(source, create, results), "two", listening(source, create, results));

        assertThat(received(results, 6)).hasSize(6);
        assertThat(nodes()).hasSize(6);
    }

    @Test
    void shouldQuarantineABadMessageAndReplayItCorrected() {
        KAFKA.send(source, numbered(0, 2));
        String policy = activate("divide", listening(source, "RETURN 6 / $message.n AS n", results));
        JsonNode entry = fuze.api().awaitQuarantine(policy, 1).getFirst();
        received(results, 1);
        fuze.api().call("DELETE", "clearQuarantine", null).ok();

        fuze.api()
                .call("POST", "replayQuarantine/" + entry.get("fuzeId").asText(), "{\"n\":2}")
                .ok();

        assertThat(entry.get("kind").asText()).isEqualTo("worker");
        assertThat(received(results, 2)).containsExactly("{\"n\":6}", "{\"n\":3}");
    }

    @ParameterizedTest
    @CsvSource({"FIXED_RATE, fixedRate, 0", "FIXED_DELAY, fixedDelay, 20"})
    void shouldNeverOverlapRuns(String type, String field, long leastGap) {
        String slow = "CALL apoc.util.sleep(60) CREATE (:" + label
                + " {start: datetime.transaction().epochMillis, end: datetime.realtime().epochMillis})";

        activate("slow", object("triggerType", type, field, 20, "cypher", slow));

        List<Record> runs = await().atMost(Api.PATIENCE).until(this::nodes, all -> all.size() >= 4);
        for (int i = 1; i < runs.size(); i++) {
            assertThat(runs.get(i).get("start").asLong()
                            - runs.get(i - 1).get("end").asLong())
                    .isGreaterThanOrEqualTo(leastGap);
        }
    }

    @Test
    void shouldGoOnAfterFailedRunsAndSendThroughTheOutbox() {
        BrokerEndpoint queue = RABBITMQ.fresh();
        String send = """
                MATCH (x:%s) WITH 6 / count(x) AS share
                CALL apoc.broker.send('rabbitmq', {share: share}, {exchangeName: '%s', routingKey: '%s', queueName: '%s'})
                YIELD message RETURN 1""".formatted(label, queue.exchange(), queue.routingKey(), queue.queue());
        String policy = activate("share", object("triggerType", "FIXED_RATE", "fixedRate", "2ms", "cypher", send));
        fuze.api()
                .awaitStatus(policy, status -> status.at("/counts/quarantined").asInt() > 110);

        Servers.driver(Servers.neo4j())
                .executableQuery("CREATE (:" + label + ")")
                .execute();

        assertThat(received(queue, 1)).contains("{\"share\":6}");
        assertThat(fuze.api().quarantine(policy)).hasSizeBetween(1, 2);
    }

    @Test
    void shouldWriteASlotOnceThoughItsCommitWentUnansweredAndFuzeRestarted() throws IOException {
        try (var line = new BoltProxy(Servers.neo4j())) {
            line.cutAfterNextCommit();
            var hourly = object(
                    "triggerType",
                    "FIXED_RATE",
                    "fixedRate",
                    "1h",
                    "cypher",
                    "CREATE (:" + label + ") RETURN 1 AS n",
                    "route",
                    results);
            String policy = fuze.api()
                    .activate(object("workers", List.of(hourly), "defaultNeo4jCredentials", line.credentials()));
            await().atMost(Api.PATIENCE).until(line::isCut);

            fuze.restart();
            line.mend();

            fuze.api()
                    .awaitStatus(policy, status -> status.at("/counts/received").asInt() == 1);
            assertThat(received(results, 1)).containsExactly("{\"n\":1}");
            assertThat(nodes()).hasSize(1);
        }
    }

    @Test
    void shouldRefuseAQueryThatUsesAnotherParameter() {
        Api.Reply reply = fuze.api()
                .save(label, object("workers", object("w", listening(source, "RETURN $txData AS n", results))));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text()).contains("workers.w.cypher", "$message");
    }

    private static String activate(Object... workers) {
        return fuze.api().activate(object("workers", object(workers)));
    }

    private static Map<String, Object> listening(BrokerEndpoint source, String cypher, BrokerEndpoint route) {
        return object("listeningEndpoints", List.of(source), "cypher", cypher, "route", List.of(route));
    }

    private List<Record> nodes() {
        return Servers.driver(Servers.neo4j())
                .executableQuery("MATCH (x:" + label + ") RETURN x.start AS start, x.end AS end ORDER BY start")
                .execute()
                .records();
    }
}
