package dev.fuze.standing;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.StandingApi.output;
import static dev.fuze.testing.StandingApi.standing;
import static dev.fuze.testing.StreamApi.json;
import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.StandingApi;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OutputsIT extends OnOneFuze {

    private static final String NUMBERS = "MATCH (n:#) RETURN n.n AS n";
    private static final Map<String, String> BARE = Map.of("type", "Bare");

    @Test
    void shouldSendToEveryKindOfOutputThoughOneIsDead() throws IOException {
        BrokerEndpoint own = KAFKA.fresh();
        BrokerEndpoint named = KAFKA.fresh();
        var printed = new ByteArrayOutputStream();
        PrintStream original = System.out;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (var receiver = new Receiver()) {
            String name = queries()
                    .create(standing(
                            own(NUMBERS),
                            "dead",
                            output("WriteToBroker", "endpoint", KAFKA.endpoint("topic", "t", "connection", "unset")),
                            "broker",
                            output("WriteToBroker", "endpoint", own),
                            "kafka",
                            output(
                                    "WriteToKafka",
                                    "topic",
                                    named.topic(),
                                    "bootstrapServers",
                                    KAFKA.properties().get("fuze.connections.kafka.brokers"),
                                    "structure",
                                    BARE),
                            "post",
                            output("PostToEndpoint", "url", receiver.url(), "onlyPositiveMatchData", true),
                            "print",
                            output("PrintToStandardOut", "logLevel", "Info"),
                            "drop",
                            output("Drop")));

            run("CREATE (:# {n: 1})");
            receiver.awaitPosts(1);
            run("MATCH (n:#) SET n.n = 2");

            assertThat(Inbox.received(own, 3))
                    .map(ResultFile::brief)
                    .containsExactly("+{'n':1}", "-{'n':1}", "+{'n':2}");
            assertThat(Inbox.received(named, 3)).containsExactly("{\"n\":1}", "{\"n\":1}", "{\"n\":2}");
            assertThat(receiver.awaitPosts(2)).map(Receiver.Post::body).containsExactly("{\"n\":1}", "{\"n\":2}");
            fuze.api().awaitTrouble(name, "unset");
            fuze.api().awaitStatus(name, status -> status.get("backlog").asInt() == 3);
            assertThat(printed.toString(UTF_8)).contains("{\"meta\":{\"isPositiveMatch\":false},\"data\":{\"n\":1}}\n");
        } finally {
            System.setOut(original);
        }
    }

    @Test
    void shouldPassEachRowOfAQueryOnUnderItsResultsMeta() {
        ResultFile out = ResultFile.in(data);
        var twice = output(
                "CypherQuery",
                "query",
                "UNWIND [1, 2] AS copy RETURN $r.share * copy AS share",
                "parameter",
                "r",
                "structure",
                BARE,
                "andThen",
                out.asOutput());
        String name = queries()
                .create(standing(
                        own(NUMBERS),
                        "shares",
                        output("CypherQuery", "query", "RETURN 12 / $that.data.n AS share", "andThen", twice)));

        run("UNWIND [0, 4] AS n CREATE (:# {n: n})");
        out.awaitResults(2);
        run("MATCH (n:# {n: 4}) DELETE n");
        out.awaitResults(4);
        String failed =
                fuze.api().awaitQuarantine(name, 1).getFirst().get("fuzeId").asText();
        fuze.api()
                .call("POST", "replayQuarantine/" + failed, "{\"meta\":{\"isPositiveMatch\":true},\"data\":{\"n\":12}}")
                .ok();

        assertThat(out.awaitResults(6))
                .containsExactly(
                        "+{'share':3}", "+{'share':6}", "-{'share':3}", "-{'share':6}", "+{'share':1}", "+{'share':2}");
    }

    @Test
    void shouldPostInOrderAndOnceThroughFailuresAndQuarantineWhatIsRefused() throws IOException {
        try (var receiver = new Receiver()) {
            var requests = new AtomicInteger();
            receiver.answer(_ -> 401);
            String name = queries()
                    .create(standing(
                            own(NUMBERS), "hook", output("PostToEndpoint", "url", receiver.url(), "structure", BARE)));
            run("UNWIND range(0, 9) AS n CREATE (:# {n: n})");
            fuze.api().awaitTrouble(name, "answered 401");

            receiver.answer(body -> requests.incrementAndGet() == 5 ? 503 : body.contains("2") ? 422 : 200);

            queries().awaitIdle(name);
            assertThat(receiver.posts()).map(Receiver.Post::body).hasSize(9).doesNotHaveDuplicates();
            assertThat(fuze.api().quarantine(name)).singleElement().asString().contains("answered 422");
        }
    }

    @Test
    void shouldUseSecretsAndNeverShowThem() throws IOException {
        try (var receiver = new Receiver()) {
            var post = output(
                    "PostToEndpoint",
                    "url",
                    receiver.url() + "?key=hush1",
                    "headers",
                    Map.of("Authorization", "Bearer hush2"));
            String name = queries()
                    .create(standing(
                            own(NUMBERS), "hook", output("CypherQuery", "query", "RETURN 1 AS one", "andThen", post)));
            assertThat(queries()
                            .call("POST", name + "/output/more", output("Drop"))
                            .status())
                    .isEqualTo(201);
            JsonNode shown = fuze.api().get("default/retrievePolicy/" + name).ok();
            fuze.api().save(name, shown).ok();
            assertThat(fuze.api()
                            .save(name, shown.toString().replace("/hook", "/other"))
                            .text())
                    .contains("give the real one");

            run("CREATE (:# {n: 1})");

            assertThat(receiver.awaitPosts(1)).singleElement().asString().contains("key=hush1", "Bearer hush2");
            assertThat(List.of(
                            shown.toString(),
                            fuze.api().get("default/exportPolicy/" + name).text(),
                            queries().call("GET", "", null).ok().toString(),
                            queries()
                                    .call("DELETE", name + "/output/hook", null)
                                    .ok()
                                    .toString()))
                    .allSatisfy(text -> assertThat(text).contains("RETURN 1").doesNotContain("hush"));
        }
    }

    @Test
    void shouldStreamResultsAndCancellationsToLiveClients() throws Exception {
        String name = queries().create(standing(own(NUMBERS)));
        var request = HttpRequest.newBuilder(URI.create(fuze.api().url() + StandingApi.PATH + "/" + name + "/results"))
                .header("Authorization", "Bearer " + fuze.api().token());
        try (var http = HttpClient.newHttpClient()) {
            var response = http.send(request.build(), HttpResponse.BodyHandlers.ofLines());

            for (String write : List.of("CREATE (:# {n: 1})", "MATCH (n:#) DELETE n")) {
                run(write);
                queries().awaitIdle(name);
            }
            JsonNode deleted = queries().call("DELETE", name, null).ok();

            List<String> lines = response.body()
                    .filter(line -> !line.isEmpty() && !line.startsWith(":"))
                    .toList();
            assertThat(lines)
                    .containsExactly(
                            "event: result",
                            lines.get(1),
                            "data: {\"meta\":{\"isPositiveMatch\":true},\"data\":{\"n\":1}}",
                            "event: cancellation",
                            lines.get(1),
                            "data: {\"meta\":{\"isPositiveMatch\":false},\"data\":{\"n\":1}}");
            assertThat(deleted.at("/stats/local/rates/count").asInt()).isEqualTo(2);
        }
    }

    @Test
    void shouldAnswerAsQuineDoesAndLeaveNothingBehind() {
        ResultFile out = ResultFile.in(data);
        var definition = object("pattern", object("query", own("MATCH (n:#) RETURN DISTINCT strId(n)")));
        String name = queries().create(definition);

        assertThat(queries().call("POST", name, definition).status()).isEqualTo(400);
        assertThat(queries().call("POST", name + "/output/file", out.asOutput()).status())
                .isEqualTo(201);
        assertThat(queries().call("POST", name + "/output/file", out.asOutput()).status())
                .isEqualTo(400);
        assertThat(queries()
                        .call("POST", name + "/output/out", output("WriteToFile", "path", "../token"))
                        .text())
                .contains("must be a file inside");
        assertThat(queries()
                        .call("POST", name + "/output/q", output("CypherQuery", "query", "RETURN $other"))
                        .text())
                .contains("outputs.q.query", "$other");
        assertThat(queries().call("DELETE", name + "/output/none", null).status())
                .isEqualTo(404);
        assertThat(queries().call("GET", "none/results", null).status()).isEqualTo(404);
        JsonNode listed = queries().call("GET", "", null).ok().get(0);
        assertThat(listed.fieldNames())
                .toIterable()
                .containsExactly(
                        "name", "internalId", "pattern", "outputs", "includeCancellations", "inputBufferSize", "stats");
        assertThat(listed.at("/pattern/mode")).isEqualTo(json("'DistinctId'"));

        assertThat(run("CALL fuze.trigger.list() YIELD config WHERE config.deferred RETURN config.owner")
                        .toString())
                .contains(name);
        run("CREATE (:#)");
        out.awaitResults(1);
        run("MATCH (n:#) DELETE n");
        queries().awaitIdle(name);
        assertThat(out.results()).hasSize(1);
        fuze.api().post("deactivatePolicy", name);
        run("CREATE (:#)");
        fuze.api().awaitStatus(name, status -> status.get("backlog").asInt() == 1);
        queries().call("DELETE", name, null).ok();

        assertThat(queries().call("GET", name, null).status()).isEqualTo(404);
        assertThat(fuze.api().quarantine(name)).isEmpty();
        assertThat(run("CALL fuze.trigger.list()").toString()).doesNotContain(name);
    }
}
