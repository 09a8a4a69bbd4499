package dev.fuze.ingest;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.StreamApi.json;
import static dev.fuze.testing.StreamApi.stream;
import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Servers;
import dev.fuze.testing.StreamApi;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Graph models, their live feed and their outputs. */
@Timeout(90)
class GraphModelIT {

    private static Path folder;
    private static TestFuze fuze;
    private static StreamApi streams;

    private final String stop = "Stop " + TestBroker.uniqueName();
    private final HttpClient http = HttpClient.newHttpClient();

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        folder = Files.createDirectory(data.resolve("ingest"));
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA));
        streams = new StreamApi(fuze.api());
    }

    @AfterEach
    void hangUp() {
        http.shutdownNow();
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldUpsertByKeyAndQuarantineACellOfTheWrongType() throws IOException {
        String first = load("""
                line,number,seats,opened,next,minutes
                7,8,40,2020-02-29,9,3
                9,9,10,,,
                9,9,12,,,
                7,9,many,,,
                7,8,,,9,4
                ,,5,,,
                """);
        load("line,number,seats,next\n7,1,1,8\n7,8,,9\n");

        assertThat(streams.rows("MATCH (s:`" + stop
                        + "`) RETURN s.line, s.number, s.seats, toString(s.opened) ORDER BY s.line, s.number"))
                .isEqualTo(json("[[7,1,1,null],[7,8,40,'2020-02-29'],[7,9,null,null],[9,9,12,null]]"));
        assertThat(streams.rows(
                        "MATCH (a:`" + stop + "`)-[e]->(b) RETURN a.number, e.minutes, b.number ORDER BY a.number"))
                .isEqualTo(json("[[1,null,8],[8,4.0,9]]"));
        assertThat(fuze.api().quarantine(first))
                .singleElement()
                .asString()
                .contains("the column seats holds 'many'", "line-5");
        assertThat(streams.info(first).at("/stats/skipped").valueStream().map(JsonNode::asInt))
                .containsExactly(1);
        assertThat(streams.rows("SHOW CONSTRAINTS YIELD labelsOrTypes, properties WHERE labelsOrTypes = ['" + stop
                        + "'] RETURN properties"))
                .isEqualTo(json("[[['line','number']]]"));
    }

    @Test
    void shouldLeaveARowOfTotalsToTheOperator() throws IOException {
        String name = load("note,line,number,next\nTotal,1,1\nx,1,2\nTotal,2,3\n");
        assertThat(fuze.api().quarantine(name)).singleElement().asString().contains("looks like totals", "line-4");

        fuze.api().call("POST", "replayQuarantine?policy=" + name, null).ok();

        streams.awaitCount(name, 3);
    }

    @Test
    void shouldGiveTheEntitiesWithinADepth() throws IOException {
        String name = load("line,number,next\n1,1,2\n1,2,3\n1,3,4\n1,4,5\n");
        String path = name + "/graph?type=" + stop.replace(" ", "%20") + "&key=1&key=";

        assertThat(Stream.of("2&depth=0", "2", "2&depth=2", "2&depth=9")
                        .map(rest -> streams.call("GET", path + rest, null).ok()))
                .extracting(found -> found.at("/graph/nodes").size() + "/"
                        + found.at("/graph/edges").size())
                .containsExactly("1/0", "3/2", "4/3", "5/4");
        assertThat(streams.call("GET", path + "2&depth=9&limit=2", null)
                        .ok()
                        .get("truncated")
                        .asBoolean())
                .isTrue();
        assertThat(streams.call("GET", path + "77", null).status()).isEqualTo(404);
        assertThat(streams.call("GET", path + "x", null).status()).isEqualTo(400);
    }

    @Test
    void shouldPublishEachRecordToClientsBrokersAndFiles() throws Exception {
        BrokerEndpoint in = KAFKA.fresh();
        BrokerEndpoint out = KAFKA.fresh();
        String name = streams.create(stream(
                "BrokerIngest",
                format("GraphJson"),
                "endpoint",
                in,
                "outputs",
                List.of(
                        object("type", "WriteToBroker", "endpoint", out),
                        object("type", "WriteToFile", "path", "out/stops.jsonl"))));
        Iterator<String> lines = listen(name, null);
        KAFKA.send(
                in,
                "{\"line\":1,\"number\":2,\"next\":3,\"opened\":\"2021-05-06\"}",
                "[]",
                "{\"line\":4,\"number\":5}");

        String id = next(lines, "id: ");
        String data = next(lines, "data: ");
        JsonNode graph = json(data).get("graph");
        // The MD5 of "12", and of nothing.
        String node = stop + "_c20ad4d76fe97759aa27a0c99bff6710";
        assertThat(graph.get("nodes").get(node).at("/attributes/opened"))
                .isEqualTo(json("{'name':'opened','value':'2021-05-06T00:00:00Z','type':'Date'}"));
        assertThat(graph.get("edges").fieldNames().next()).startsWith("NEXT_d41d8cd98f00b204e9800998ecf8427e_c20ad4d7");
        assertThat(graph.get("edges").elements().next().get("from").asText()).isEqualTo(node);
        assertThat(graph.at("/model/edges/directionMap/NEXT").asInt()).isEqualTo(1);
        String second = next(lines, "data: ");
        assertThat(next(listen(name, id), "data: ")).isEqualTo(second);
        assertThat(next(listen(name, "from-another-run"), "event: ")).isEqualTo("gap");
        try (Inbox inbox = KAFKA.listen(out)) {
            assertThat(inbox.awaitBodies(2)).containsExactly(data, second);
        }
        assertThat(Files.readAllLines(folder.resolve("out/stops.jsonl"))).containsExactly(data, second);
        assertThat(next(lines, ":")).isEqualTo("heartbeat");
        assertThat(new Api(fuze.api().url(), "wrong").get("/sse/" + name).status())
                .isEqualTo(401);
    }

    @Test
    void shouldNotWaitForAClientThatDoesNotRead() throws Exception {
        int records = 30_000;
        BrokerEndpoint in = KAFKA.fresh();
        String name = streams.create(stream("BrokerIngest", format("GraphJson"), "endpoint", in));
        Iterator<String> stalled = listen(name, null);
        KAFKA.send(
                in,
                IntStream.range(0, records)
                        .mapToObj(n -> "{\"line\":1,\"number\":" + n % 10 + "}")
                        .toList());

        streams.awaitCount(name, records);

        assertThat(next(stalled, "event: ")).isEqualTo("gap");
        assertThat(json(next(stalled, "data: ")).get("missed").asInt()).isPositive();
    }

    @Test
    void shouldLoadTheExampleModel() throws Exception {
        Map.of(
                        "categories", "CategoryID,CategoryName\nc,Tools",
                        "suppliers", "SupplierID,CompanyName,Region,Country\ns,Forge,,Peru",
                        "products", "ProductID,SupplierID,CategoryID,UnitPrice\np,s,c,2.5",
                        "customers", "CustomerID,CompanyName,Region,Country\nk,Shed,,Peru",
                        "employees",
                                "EmployeeID,LastName,ReportsTo,Region,Country\ne,Ash,f,North,Peru\nf,Birch,,North,Peru")
                .forEach((name, text) -> assertThatCode(() -> Files.writeString(folder.resolve(name + ".csv"), text))
                        .doesNotThrowAnyException());
        BrokerEndpoint orders = KAFKA.fresh();
        KAFKA.send(orders, "example,k,e,2030-01-02,2030-01-09,,1,4.5,Shed,,Lima,,,Peru,example,p,2,3,0");
        var script = new ProcessBuilder(
                "examples/northwind/create-streams",
                fuze.api().url(),
                Servers.kafka().bootstrapServers(),
                orders.topic());
        script.environment().put("FUZE_TOKEN", fuze.api().token());
        Process process = script.redirectErrorStream(true).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).endsWith("created order\n");
        List.of("categories", "suppliers", "products", "customers", "employees")
                .forEach(name -> streams.awaitStatus(name, "Completed"));
        streams.awaitCount("order", 1);

        assertThat(streams.rows("""
                        MATCH (buyer:Company)<--(:Customer)<-[:SoldTo]-(o:Order {OrderID: 'example'})-->(line:Suborder)-->(p:Product),
                              (p)<-[:Supplies]-()-->(seller:Company), (o)-[:SoldBy]->()-[:ReportTo]->(boss)
                        RETURN buyer.CompanyID, seller.CompanyID, line.UnitPrice, p.UnitPrice, boss.LastName""")).isEqualTo(json("[['Shed','Forge',2.0,2.5,'Birch']]"));
        // Other tests use these labels too.
        streams.rows(
                        "SHOW CONSTRAINTS YIELD name, labelsOrTypes WHERE labelsOrTypes[0] IN ['Order', 'Customer'] RETURN name")
                .forEach(row -> streams.rows("DROP CONSTRAINT " + row.get(0).asText()));
        streams.rows("MATCH (:Order {OrderID: 'example'})-[*0..4]-(n) DETACH DELETE n");
    }

    private Map<String, Object> format(String type) {
        return object("type", type, "model", json("""
                {'nodes': [{'name': '%1$s', 'key': ['line', 'number'], 'attributes': [{'name': 'line', 'type': 'int'},
                  {'name': 'number', 'type': 'Long'}, {'name': 'seats', 'type': 'Integer'}, {'name': 'opened', 'type': 'Date'}]}],
                 'edges': [{'name': 'NEXT', 'from': '%1$s', 'to': '%1$s', 'attributes': [{'name': 'minutes', 'type': 'Double'}]}]}""".formatted(stop)), "mapping", json("""
                {'nodes': {'%1$s': {}, 'after': {'type': '%1$s', 'fields': {'number': 'next'}}},
                 'edges': [{'type': 'NEXT', 'to': 'after'}]}""".formatted(stop)));
    }

    private String load(String csv) throws IOException {
        Path file = Files.writeString(folder.resolve(TestBroker.uniqueName()), csv);
        String name = streams.create(stream("FileIngest", format("GraphCsv"), "path", file.toString()));
        streams.awaitStatus(name, "Completed");
        return name;
    }

    /** Returns once the feed has greeted the client. */
    private Iterator<String> listen(String name, @Nullable String lastId) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(URI.create(fuze.api().url() + "/sse/" + name))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + fuze.api().token());
        Optional.ofNullable(lastId).ifPresent(id -> request.header("Last-Event-ID", id));
        Iterator<String> lines = http.send(request.build(), HttpResponse.BodyHandlers.ofLines())
                .body()
                .iterator();
        if (lastId == null) {
            next(lines, "id: ");
        }
        return lines;
    }

    private static String next(Iterator<String> lines, String prefix) {
        return Stream.generate(lines::next)
                .filter(line -> line.startsWith(prefix))
                .findFirst()
                .orElseThrow()
                .substring(prefix.length());
    }
}
