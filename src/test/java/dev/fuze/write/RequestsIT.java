package dev.fuze.write;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.write.Client.concurrently;
import static dev.fuze.write.Client.each;
import static dev.fuze.write.Client.range;
import static dev.fuze.write.Client.request;
import static dev.fuze.write.Client.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.testing.Api;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests over REST, on a database that is up. */
class RequestsIT {

    private static TestFuze fuze;

    private final Client client = new Client(fuze::api, Servers.neo4j());
    private final Map<String, String> login = TestFuze.credentials(Servers.neo4j());

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j()));
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldWriteALoneStatementAndAnswerWithEveryField() {
        Api.Reply reply =
                client.post("write", with(client.create(1), "metadata", Map.of("k", 7), "neo4jCredentials", login));

        JsonNode request = reply.ok().at("/transactionResult/transactionRequest");
        assertThat(request.fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        "statements",
                        "fuzeId",
                        "batchId",
                        "parentId",
                        "metadata",
                        "requestType",
                        "sendResultsTo",
                        "status",
                        "requiredBookmarks",
                        "returnedBookmark",
                        "queryAttemptNumber",
                        "creationTime",
                        "timeToCreate",
                        "startTime",
                        "endTime",
                        "splitAllowed",
                        "children",
                        "errorIndex",
                        "errorCode",
                        "errorMessage",
                        "neo4jCredentials",
                        "executionDuration");
        assertThat(request.get("status").asText()).isEqualTo("SUCCEEDED");
        assertThat(request.at("/metadata/k").asInt()).isEqualTo(7);
        assertThat(request.at("/statements/0/executed").asBoolean()).isTrue();
        assertThat(Instant.parse(request.get("endTime").asText()))
                .isAfterOrEqualTo(Instant.parse(request.get("creationTime").asText()));
        assertThat(reply.text()).doesNotContain(login.get("password"));
        assertThat(client.awaitResult(request.get("fuzeId").asText()))
                .isEqualTo(reply.json().get("transactionResult"));
        assertThat(client.written()).containsExactly(1);
    }

    @Test
    void shouldReadWithGetOrPostAndNeverWrite() {
        client.write(client.create(5));
        var read = request(client.statement("MATCH (x:L) RETURN x.n"));

        JsonNode byGet = fuze.api().call("GET", "default/read", read).ok().get("transactionResult");
        String later =
                fuze.api().call("GET", "readAsync", read).ok().get("fuzeId").asText();
        JsonNode refused = client.call("read", with(client.create(6), "requestType", "WRITE"));

        assertThat(byGet.get("records")).hasToString("[{\"x.n\":5}]");
        assertThat(client.awaitResult(later).get("records")).isEqualTo(byGet.get("records"));
        assertThat(fuze.api()
                        .get("getTransactionRequest?fuzeId=" + later)
                        .ok()
                        .at("/transactionRequest/requestType")
                        .asText())
                .isEqualTo("READ");
        assertThat(refused.at("/transactionRequest/errorCode").asText()).endsWith("AccessMode");
        assertThat(client.written()).containsExactly(5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CALL () { CREATE (:L {n: 1}) } IN TRANSACTIONS",
                "CALL apoc.periodic.iterate('RETURN 1', 'CREATE (:L {n: 1})', {})",
                "CALL apoc.cypher.doIt('CREATE (:L {n: 1})', {})",
                "CALL apoc.cypher.run('CREATE (x:L {n: 1}) RETURN x', {})",
                "CALL apoc.trigger.add('by a read', 'MATCH (x:L) RETURN x', {})",
                "CREATE INDEX FOR (x:L) ON (x.n)"
            })
    void shouldNotLetAReadWriteByAnotherWay(String text) {
        JsonNode request = client.call("read", client.statement(text)).get("transactionRequest");

        assertThat(request.get("status").asText()).isEqualTo("FAILED");
        assertThat(client.written()).isEmpty();
    }

    @Test
    void shouldCarryEveryTypeInRecords() {
        JsonNode row = client.call("write", client.statement("""
                CREATE p = (a:L {n: $big})-[r:TO]->(:L {n: 0})
                RETURN a, r, p, a.n AS big, date('2020-02-03') AS day, duration('P1DT2S') AS span,
                  point({x: 1, y: 2}) AS place, apoc.util.compress('a', {compression: 'NONE'}) AS bytes""", "big", Long.MAX_VALUE))
                .at("/records/0");

        assertThat(row.at("/a/labels/0").asText()).isEqualTo(client.label());
        assertThat(row.at("/r/type").asText()).isEqualTo("TO");
        assertThat(row.at("/p/nodes")).hasSize(2);
        assertThat(row.get("big").asLong()).isEqualTo(Long.MAX_VALUE);
        assertThat(row.get("day").asText()).isEqualTo("2020-02-03");
        assertThat(row.get("span").asText()).isEqualTo("P0M1DT2S");
        assertThat(row.get("place")).hasToString("{\"srid\":7203,\"x\":1.0,\"y\":2.0}");
        assertThat(row.get("bytes").asText()).isEqualTo("YQ==");
    }

    @Test
    void shouldSplitAroundFailedStatementsAndCommitTheRestInOrder() {
        var divide = "CREATE (x:L {n: 12 / $by}) RETURN x.n AS n";
        JsonNode result = client.call(
                "write",
                request(Stream.of(1, 2, 0, 3, 0, 0, 4)
                        .map(by -> client.statement(divide, "by", by))
                        .toArray()));

        JsonNode request = result.get("transactionRequest");
        assertThat(request.get("status").asText()).isEqualTo("FAILED_WITH_RETRY");
        assertThat(request.get("errorIndex").asInt()).isEqualTo(2);
        assertThat(each(request.get("children"), "status"))
                .containsExactly("SUCCEEDED", "FAILED", "SUCCEEDED", "FAILED", "FAILED", "SUCCEEDED");
        assertThat(each(request.get("children"), "parentId"))
                .containsOnly(request.get("fuzeId").asText());
        assertThat(each(result.get("records"), "n")).containsExactly("12", "6", "4", "3");
        assertThat(client.written()).containsExactly(3, 4, 6, 12);
        String failed = request.at("/children/1/fuzeId").asText();
        assertThat(client.status(failed)).isEqualTo("FAILED");
        assertThat(quarantined()).hasSize(3).first().satisfies(entry -> {
            assertThat(entry.get("fuzeId").asText()).isEqualTo(failed);
            assertThat(entry.get("statements")).hasSize(1);
        });
    }

    @Test
    void shouldBlameTheStatementThatFailsOnlyAtTheCommit() {
        client.query("CREATE (:L {n: 0})-[:TO]->(:L {n: 1})");

        JsonNode request = client.write(
                request(client.create(2), client.statement("MATCH (x:L {n: 0}) DELETE x"), client.create(3)));

        assertThat(each(request.get("statements"), "status")).containsExactly("SUCCEEDED", "FAILED", "SUCCEEDED");
        assertThat(client.written()).isEqualTo(range(0, 4));
    }

    @Test
    void shouldWriteAllOrNothingWithoutSplit() {
        JsonNode request = client.write(
                with(request(client.create(1), client.failing(), client.create(2)), "splitAllowed", false));

        assertThat(request.get("status").asText()).isEqualTo("FAILED");
        assertThat(request.get("errorIndex").asInt()).isEqualTo(1);
        assertThat(request.get("children").isNull()).isTrue();
        assertThat(client.written()).isEmpty();
        assertThat(quarantined())
                .singleElement()
                .satisfies(entry -> assertThat(entry.get("statements")).hasSize(3));
    }

    @Test
    void shouldRunTheActionsOfEachStatement() {
        Function<Integer, Object> actions =
                n -> object("onSuccess", List.of(client.create(n)), "onFailure", List.of(client.create(-n)));

        client.write(request(
                with(client.create(1), "actions", actions.apply(10)),
                with(client.failing(), "actions", actions.apply(20))));

        assertThat(client.written()).containsExactly(-20, 1, 10);
    }

    @Test
    void shouldGiveTheFirstOutcomeForARepeatedId() {
        String id = UUID.randomUUID().toString();

        List<JsonNode> answers = concurrently(8, 8, n -> client.write(with(client.create(n), "fuzeId", id)));

        assertThat(client.submit("writeAsync", with(client.create(9), "fuzeId", id)))
                .isEqualTo(id);
        assertThat(client.write(with(client.failing(), "fuzeId", id))).isEqualTo(answers.getFirst());
        assertThat(Set.copyOf(answers)).hasSize(1);
        assertThat(client.written()).hasSize(1);
        assertThat(client.status("unknown")).isEqualTo("DOES_NOT_EXIST");
    }

    @Test
    void shouldShareCommitsAndStillAnswerEachCallerAlone() {
        var divide = "CREATE (x:L {n: $n / sign($n % 50)}) RETURN x.n AS n";

        List<JsonNode> results = concurrently(32, 300, n -> client.call("write", client.statement(divide, "n", n)));

        for (int n = 0; n < 300; n++) {
            assertThat(results.get(n).get("records")).hasToString(n % 50 == 0 ? "[]" : "[{\"n\":" + n + "}]");
        }
        assertThat(results.stream()
                        .map(result -> result.at("/transactionRequest/returnedBookmark"))
                        .distinct()
                        .count())
                .isLessThan(290);
        assertThat(client.written()).hasSize(294);
        assertThat(quarantined()).hasSize(6);
    }

    @Test
    void shouldLandEveryWriteWhenLocksAreTakenInOppositeOrders() {
        client.query("CREATE (:L {name: 'a', n: 0}), (:L {name: 'b', n: 0})");
        var both =
                "MATCH (x:L {name: $first}) SET x.n = x.n + 1 WITH x CALL apoc.util.sleep(2) MATCH (y:L {name: $second}) SET y.n = y.n + 1";

        concurrently(
                2,
                2,
                side -> concurrently(
                        1,
                        200,
                        _ -> client.write(client.statement(
                                both, "first", side == 0 ? "a" : "b", "second", side == 0 ? "b" : "a"))));

        assertThat(client.written()).containsExactly(400, 400);
        assertThat(quarantined()).isEmpty();
    }

    @Test
    void shouldHonourBookmarks() {
        String bookmark = client.write(client.create(1)).get("returnedBookmark").asText();
        var count = client.statement("MATCH (x:L) RETURN count(x) AS n");

        assertThat(client.call("read", with(count, "requiredBookmarks", List.of(bookmark)))
                        .get("records"))
                .hasToString("[{\"n\":1}]");
        assertThat(client.write(with(client.create(2), "requiredBookmarks", List.of("nonsense")))
                        .get("errorCode")
                        .asText())
                .contains("InvalidBookmark");
    }

    @Test
    void shouldRunSchemaChangesAndStatementsThatCommitByThemselves() {
        JsonNode request = client.write(request(
                client.statement("CREATE INDEX " + client.label() + " FOR (x:L) ON (x.n)"),
                client.create(0),
                client.statement("UNWIND [1, 2] AS n CALL (n) { CREATE (:L {n: n}) } IN TRANSACTIONS"),
                client.statement("CALL apoc.periodic.iterate('RETURN 3 AS n', 'CREATE (:L {n: n})', {})"),
                client.statement("CALL apoc.schema.assert({" + client.label() + ": ['m']}, {}, false)"),
                client.statement("SHOW DATABASES")));

        assertThat(request.get("status").asText()).as(request.toString()).isEqualTo("SUCCEEDED");
        assertThat(client.written()).isEqualTo(range(0, 4));
    }

    @Test
    void shouldQuarantineWhatAServerCanNeverRun() {
        for (String text : List.of(
                "USE absent RETURN 1",
                "CREAT (x)",
                "RETURN $missing",
                "UNWIND range(1, 20) AS i RETURN apoc.text.repeat('x', 1000000)")) {
            assertThat(client.write(client.statement(text + " // :L"))
                            .get("status")
                            .asText())
                    .as(text)
                    .isEqualTo("FAILED");
        }

        assertThat(quarantined())
                .hasSize(4)
                .last()
                .satisfies(
                        entry -> assertThat(entry.get("errorMessage").asText()).contains("limit of 16 MiB"));
    }

    @Test
    void shouldHoldQueuedRequestsUntilTheyAreBatched() {
        List<String> ids = range(0, 3).stream()
                .map(n -> client.submit("queueRequestForBatching", client.create(n)))
                .toList();
        fuze.restart();
        assertThat(client.status(ids.getFirst())).isEqualTo("NOT_RUN");
        assertThat(client.written()).isEmpty();

        client.post("default/batchAndExecuteQueuedRequests", null).ok();

        assertThat(client.written()).isEqualTo(range(0, 3));
        String batch = client.awaitResult(ids.getFirst())
                .at("/transactionRequest/batchId")
                .asText();
        assertThat(client.status(batch)).isEqualTo("BATCH");
        assertThat(each(client.awaitResult(batch).at("/transactionRequest/children"), "fuzeId"))
                .isEqualTo(ids);
    }

    @Test
    void shouldReplayACorrectedRequestWithItsMaskedPassword() {
        String id = client.write(with(client.failing(), "neo4jCredentials", List.of(login)))
                .get("fuzeId")
                .asText();
        JsonNode entry = quarantined().getFirst();
        assertThat(entry.toString()).doesNotContain(login.get("password"));

        client.post("replayQuarantine/" + id, entry.get("message").asText().replace("\"zero\":0", "\"zero\":1"))
                .ok();

        assertThat(client.awaitWritten(1)).containsExactly(1);
        assertThat(quarantined()).isEmpty();
    }

    @Test
    void shouldQuarantineAWrongPasswordInARequestAfterItsAttempts() {
        String policy = TestBroker.uniqueName();
        fuze.api().save(policy, object("maxWriteAttempts", 3)).ok();
        var stranger = object("uri", login.get("uri"), "username", "nobody", "password", "wrong");

        String id = client.submit("default/writeAsync/" + policy, with(client.create(1), "neo4jCredentials", stranger));

        JsonNode request = client.awaitResult(id).get("transactionRequest");
        assertThat(request.get("queryAttemptNumber").asInt()).isEqualTo(3);
        assertThat(request.get("errorCode").asText()).endsWith("Unauthorized");
        assertThat(fuze.api().quarantine(policy)).hasSize(1);
    }

    @Test
    void shouldAddAnOldTriggerThroughThePluginAndThenCommitRequestsSeparately() {
        String name = client.label();
        client.write(
                client.statement(
                        "CALL apoc.trigger.add('" + name
                                + "', 'UNWIND {createdNodes} AS x WITH x WHERE x:L SET x.together = size({createdNodes})', {phase: 'before'})"));
        try {
            concurrently(16, 40, n -> client.write(client.create(n)));
        } finally {
            client.write(client.statement("CALL apoc.trigger.remove($name)", "name", name));
        }

        assertThat(client.query("MATCH (x:L) RETURN x.together"))
                .hasSize(40)
                .allMatch(row -> row.get(0).asInt(0) == 1);
    }

    @Test
    void shouldLeaveNoMarkBehindOnceItIsIdle() {
        String marks = "MATCH (m:_FuzeMark) WHERE m._fuzeId STARTS WITH 'calls of' ";
        // Other tests have stopped their own Fuze before it could sweep.
        client.query(marks + "DELETE m");

        client.write(client.create(1));

        await().atMost(Api.PATIENCE)
                .until(() -> client.query(marks + "RETURN m").isEmpty());
    }

    private List<JsonNode> quarantined() {
        return fuze.api().quarantine("writer").stream()
                .filter(entry -> entry.toString().contains(client.label()))
                .toList();
    }
}
