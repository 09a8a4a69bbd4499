package dev.fuze.write;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.write.Client.each;
import static dev.fuze.write.Client.range;
import static dev.fuze.write.Client.text;
import static dev.fuze.write.Client.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.devstack.Neo4jServer;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.BoltProxy;
import dev.fuze.testing.PlainKafka;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of requests when the database or the store lets them down. */
class WriterFaultsIT {

    private final Neo4jServer neo4j = Servers.neo4j();
    private final BrokerEndpoint source = KAFKA.fresh();
    private final Client client = new Client(this::api, neo4j);

    private Properties settings;
    private TestFuze fuze;
    private BoltProxy line;

    @BeforeEach
    void start(@TempDir Path data) throws IOException {
        settings = TestFuze.settings(data, neo4j, KAFKA);
        fuze = new TestFuze(settings);
        line = new BoltProxy(neo4j);
    }

    @AfterEach
    void stop() throws IOException {
        fuze.close();
        line.close();
    }

    @Test
    void shouldWaitOutAnOutageLongerThanEveryRetryLimit() {
        String policy = api().activate(object("txRequestBrokerEndpoints", List.of(source), "maxWriteAttempts", 1));
        client.write(client.create(0));
        neo4j.kill();

        Api.Reply refused = client.post("write", with(client.create(-1), "fuzeId", "refused"));
        KAFKA.send(source, client.creates(1, 51));
        range(51, 101).forEach(n -> client.submit("default/writeAsync/" + policy, client.create(n)));
        api().awaitTrouble(policy, neo4j.boltUri());
        fuze.restart();
        neo4j.start();

        assertThat(refused.status()).isEqualTo(503);
        assertThat(client.awaitWritten(101)).isEqualTo(range(0, 101));
        assertThat(client.status("refused")).isEqualTo("DOES_NOT_EXIST");
        assertThat(api().get("viewQuarantine").ok().get("quarantine")).isEmpty();
        api().awaitStatus(policy, status -> status.get("cause").isNull());
    }

    @Test
    void shouldRefuseACallWhileTheServerIsFrozenAndNeverRunIt() {
        client.write(client.create(0));
        Api.Reply refused;
        neo4j.freeze();
        try {
            refused = client.post("write", with(client.create(-1), "fuzeId", "frozen"));
        } finally {
            neo4j.thaw();
        }

        client.write(with(client.create(1), "fuzeId", "frozen"));

        assertThat(refused.status()).isEqualTo(503);
        assertThat(client.written()).containsExactly(0, 1);
    }

    @Test
    void shouldFinishACallWhoseCommitWentUnansweredAcrossARestart() {
        String policy = api().activate(object("defaultNeo4jCredentials", line.credentials()));
        line.cutAfterNextCommit();

        Api.Reply late = client.post(
                "default/write/" + policy,
                with(
                        client.statement("CREATE (x:L {n: 1}) RETURN x.n AS n"),
                        "actions",
                        object("onSuccess", client.create(2))));
        fuze.restart();
        line.mend();

        assertThat(late.status()).as(late.text()).isEqualTo(504);
        assertThat(client.awaitResult(late.json().get("fuzeId").asText()).get("records"))
                .hasToString("[{\"n\":1}]");
        assertThat(client.written()).containsExactly(1, 2);
    }

    @Test
    void shouldRunTheActionOfAFailureOnceThoughItsCommitWentUnanswered() {
        String policy = api().activate(object("defaultNeo4jCredentials", line.credentials()));
        line.cutAfterNextCommit();
        String id = client.submit(
                "default/writeAsync/" + policy,
                with(client.failing(), "actions", object("onFailure", client.create(1))));
        await().atMost(Api.PATIENCE).until(line::isCut);

        fuze.restart();
        line.mend();

        assertThat(client.awaitResult(id).at("/transactionRequest/status").asText())
                .isEqualTo("FAILED");
        assertThat(client.written()).containsExactly(1);
        assertThat(api().quarantine(policy)).hasSize(1);
    }

    @Test
    void shouldWriteEachOffsetOfTwoPartitionsOnceWhenTheyComeAgain() throws Exception {
        BrokerEndpoint topic = PlainKafka.topic(2, Map.of());
        try (var producer = PlainKafka.producer(Map.of())) {
            range(0, 903)
                    .forEach(n ->
                            producer.send(new ProducerRecord<>(topic.topic(), 0, null, Json.bytes(client.create(n)))));
            range(0, 3)
                    .forEach(n ->
                            producer.send(new ProducerRecord<>(topic.topic(), 1, null, Json.bytes(client.create(n)))));
        }
        rewind(topic);
        line.cutAfterNextCommit();
        String policy = api().activate(object(
                "defaultNeo4jCredentials", line.credentials(),
                "txRequestBrokerEndpoints",
                        List.of(KAFKA.endpoint("topic", topic.topic(), "groupId", client.label()))));
        await().atMost(Api.PATIENCE).until(line::isCut);

        api().post("deactivatePolicy", policy);
        rewind(topic);
        fuze.restart();
        line.mend();
        api().post("activatePolicy", policy);

        api().awaitStatus(
                        policy,
                        status -> status.at("/counts/received").asInt() == 6
                                && status.get("backlog").asInt() == 0);
        assertThat(client.written()).containsExactly(0, 1, 2, 900, 901, 902);
    }

    @Test
    void shouldNotLetOneDeadDatabaseHoldUpAnother() {
        api().save(TestBroker.uniqueName(), object("defaultNeo4jCredentials", line.credentials()))
                .ok();
        line.cut();
        var both = with(
                client.create(7),
                "fuzeId",
                "both",
                "neo4jCredentials",
                List.of(line.credentials(), TestFuze.credentials(neo4j)));
        assertThat(client.post("write", both).status()).isEqualTo(503);
        api().activate(object("txRequestBrokerEndpoints", List.of(source)));

        KAFKA.send(source, text(both), text(client.create(8)));
        assertThat(client.awaitWritten(2)).containsExactly(7, 8);
        line.mend();

        JsonNode parent = client.awaitResult("both").get("transactionRequest");
        assertThat(parent.get("status").asText()).isEqualTo("SPLIT");
        assertThat(each(parent.get("children"), "status")).containsExactly("SUCCEEDED", "SUCCEEDED");
        assertThat(client.written()).containsExactly(7, 7, 8);
    }

    @Test
    void shouldQuarantineARequestForADeadDatabaseThatNothingNames() {
        line.cut();
        String policy = api().activate(object("txRequestBrokerEndpoints", List.of(source), "maxWriteAttempts", 2));

        KAFKA.send(source, text(with(client.create(1), "neo4jCredentials", line.credentials())));

        JsonNode entry = api().awaitQuarantine(policy, 1).getFirst();
        assertThat(entry.get("errorCode").asText()).isEqualTo("Fuze.DatabaseUnreachable");
        assertThat(entry.get("queryAttemptNumber").asInt()).isEqualTo(2);
        line.mend();
        client.post("replayQuarantine", null).ok();
        assertThat(client.awaitWritten(1)).containsExactly(1);
    }

    @Test
    void shouldNotAcknowledgeAFailingStatementWhileTheStoreIsFull() {
        settings.setProperty("fuze.store.maxBytes", "1");
        fuze.restart();
        KAFKA.send(source, text(client.failing()));
        String policy = api().activate(object("txRequestBrokerEndpoints", List.of(source)));

        JsonNode waiting = api().awaitTrouble(policy, "the store is full");
        Api.Reply refused = client.post("write", client.failing());
        settings.remove("fuze.store.maxBytes");
        fuze.restart();

        assertThat(waiting.get("backlog").asInt()).isEqualTo(1);
        assertThat(refused.status()).isEqualTo(503);
        assertThat(api().awaitQuarantine(policy, 1)
                        .getFirst()
                        .get("errorMessage")
                        .asText())
                .contains("by zero");
    }

    @Test
    void shouldEndALongStatementAndExpireItsResultButNotItsQuarantine() {
        settings.setProperty("fuze.writer.keepSeconds", "1");
        settings.setProperty("fuze.neo4j.timeoutSeconds", "1");
        fuze.restart();

        JsonNode request = client.write(
                client.statement("UNWIND range(1, 1000000) AS i UNWIND range(1, 1000000) AS j RETURN sum(i % j)"));

        assertThat(request.get("errorCode").asText()).contains("TransactionTimedOut");
        await().atMost(Api.PATIENCE)
                .until(() -> client.status(request.get("fuzeId").asText()).equals("DOES_NOT_EXIST"));
        assertThat(api().quarantine("writer")).hasSize(1);
    }

    private Api api() {
        return fuze.api();
    }

    private void rewind(BrokerEndpoint topic) throws Exception {
        try (Admin admin = PlainKafka.admin()) {
            admin.alterConsumerGroupOffsets(
                            client.label(),
                            Map.of(
                                    new TopicPartition(topic.topic(), 0), new OffsetAndMetadata(900),
                                    new TopicPartition(topic.topic(), 1), new OffsetAndMetadata(0)))
                    .all()
                    .get();
        }
    }
}
