package dev.fuze.write;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static dev.fuze.write.Client.range;
import static dev.fuze.write.Client.request;
import static dev.fuze.write.Client.text;
import static dev.fuze.write.Client.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.component.FuzeComponent;
import dev.fuze.message.Batch;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.BoltProxy;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Requests that arrive on a policy's endpoints. */
class BrokerRequestsIT {

    private static TestFuze fuze;

    private final Client client = new Client(fuze::api, Servers.neo4j());
    private final Map<String, String> login = TestFuze.credentials(Servers.neo4j());
    private final BrokerEndpoint source = KAFKA.fresh();

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA, RABBITMQ));
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"KAFKA", "RABBITMQ"})
    void shouldRunRequestsInOrderAndSendTheirResults(TestBroker broker) {
        BrokerEndpoint requests = broker.fresh();
        BrokerEndpoint results = broker.fresh();
        var count = client.statement("MATCH (x:L) RETURN count(x) AS n");
        broker.send(
                requests,
                Stream.of(
                                client.creates(0, 50).stream(),
                                Stream.of(text(with(
                                        request(count),
                                        "requestType",
                                        "READ",
                                        "sendResultsTo",
                                        results,
                                        "neo4jCredentials",
                                        login))),
                                client.creates(50, 60).stream(),
                                Stream.of(text(with(request(count), "route", List.of(results)))))
                        .flatMap(part -> part)
                        .toList());

        fuze.api().activate(object("listeningBrokerEndpoints", List.of(requests)));

        assertThat(Inbox.received(results, 2))
                .satisfiesExactly(
                        first -> assertThat(first)
                                .endsWith("\"records\":[{\"n\":50}]}")
                                .doesNotContain(login.get("password")),
                        second -> assertThat(second).endsWith("\"records\":[{\"n\":60}]}"));
    }

    @Test
    void shouldQuarantineOnlyTheBadMessagesAndClearThem() {
        KAFKA.send(
                source,
                text(client.create(0)),
                "{\"password\": \"hunter2\", oops",
                text(client.failing()),
                "{\"statments\": []}",
                text(client.create(1)));

        String policy = fuze.api().activate(object("txRequestBrokerEndpoints", List.of(source)));

        List<JsonNode> entries = fuze.api().awaitQuarantine(policy, 3);
        assertThat(client.awaitWritten(2)).containsExactly(0, 1);
        assertThat(entries.toString())
                .doesNotContain("hunter2")
                .contains("statments: is not a known field", "/ by zero");
        assertThat(entries)
                .allMatch(entry ->
                        entry.has("splitAllowed") && entry.get("kind").asText().equals("writer"));
        fuze.api().call("DELETE", "clearQuarantine", null).ok();
        assertThat(fuze.api().quarantine(policy)).isEmpty();
    }

    @Test
    void shouldRunARepeatedIdOnceAndActionsBeforeTheNextRequest() {
        String once = text(
                with(client.create(1), "fuzeId", client.label(), "actions", object("onSuccess", client.create(2))));
        KAFKA.send(source, once, once, text(client.statement("MATCH (x:L) WITH sum(x.n) AS n CREATE (:L {n: n})")));

        fuze.api().activate(object("txRequestBrokerEndpoints", List.of(source)));

        assertThat(client.awaitWritten(3)).containsExactly(1, 2, 3);
    }

    @Test
    void shouldRunARequestForEachDatabaseThatListensToItsTopic() throws IOException {
        try (var other = new BoltProxy(Servers.neo4j())) {
            KAFKA.send(source, text(with(client.create(1), "fuzeId", client.label())));

            fuze.api().activate(object("txRequestBrokerEndpoints", List.of(source)));
            String second = fuze.api()
                    .activate(object(
                            "txRequestBrokerEndpoints",
                            List.of(source),
                            "defaultNeo4jCredentials",
                            other.credentials()));

            assertThat(client.awaitWritten(2)).containsExactly(1, 1);
            fuze.api().delete(second);
        }
    }

    @Test
    void shouldGatherMinBatchSizeAndKeepToMaxBatchSize() {
        String policy = fuze.api()
                .activate(object(
                        "txRequestBrokerEndpoints",
                        List.of(source),
                        "minBatchSize",
                        4,
                        "maxBatchSize",
                        4,
                        "maxBatchWait",
                        "10s"));
        List<String> ids = range(0, 12).stream().map(n -> client.label() + n).toList();

        range(0, 4)
                .forEach(n ->
                        client.submit("default/writeAsync/" + policy, with(client.create(n), "fuzeId", ids.get(n))));
        client.awaitWritten(4);
        KAFKA.send(
                source,
                range(4, 12).stream()
                        .map(n -> text(with(client.create(n), "fuzeId", ids.get(n))))
                        .toList());

        assertThat(ids.stream()
                        .collect(Collectors.groupingBy(
                                id -> client.awaitResult(id).at("/transactionRequest/batchId"), Collectors.counting()))
                        .values())
                .containsExactly(4L, 4L, 4L);
    }

    @Test
    void shouldNotLeaveALoneRequestWaitingForItsBatch() {
        fuze.api().activate(object("txRequestBrokerEndpoints", List.of(source), "minBatchSize", 20));

        KAFKA.send(source, client.creates(0, 1));

        assertThat(client.awaitWritten(1)).containsExactly(0);
    }

    @Test
    void shouldRelayWhatAnActionSends() {
        BrokerEndpoint news = KAFKA.fresh();
        var send = client.statement(
                "CALL apoc.broker.send('kafka', {done: true}, {topic: $topic}) YIELD message RETURN 1",
                "topic",
                news.topic());

        client.write(with(client.create(1), "actions", object("onSuccess", List.of(send))));

        assertThat(Inbox.received(news, 1)).containsExactly("{\"done\":true}");
    }

    @Test
    void shouldServeAPlainCamelRoute(@TempDir Path data) throws Exception {
        try (var camel = new DefaultCamelContext()) {
            camel.addComponent(
                    "fuze", new FuzeComponent(new Settings(TestFuze.settings(data, Servers.neo4j()), Map.of())));
            camel.start();

            Batch results = camel.createProducerTemplate()
                    .requestBody(
                            "fuze:write", text(client.statement("CREATE (x:L {n: 3}) RETURN x.n AS n")), Batch.class);

            assertThat(new String(results.envelopes().getFirst().body(), UTF_8)).endsWith("\"records\":[{\"n\":3}]}");
        }
    }
}
