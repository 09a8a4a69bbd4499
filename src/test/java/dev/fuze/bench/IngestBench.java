package dev.fuze.bench;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.StreamApi.format;
import static dev.fuze.testing.StreamApi.stream;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.testing.PlainKafka;
import dev.fuze.testing.Servers;
import dev.fuze.testing.StreamApi;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.neo4j.driver.Session;

/** A backlog in four Kafka partitions, into an empty graph. The baselines have their rows in memory, and no Kafka. */
final class IngestBench {

    private static final int PARTITIONS = 4;
    private static final int FLAT_RECORDS = 200_000;
    private static final int ORDER_LINES = 60_000;
    private static final int LINES_IN_AN_ORDER = 3;
    private static final int BASELINE_BATCH = 1000;
    private static final String FLAT = "MERGE (r:Reading {id: row.id}) SET r.sensor = row.sensor, r.value = row.value";

    private static final String ORDER = """
            UNWIND $rows AS row CALL (row) {
              MERGE (o:Order {OrderID: row.OrderID})
              SET o.OrderDate = date(row.OrderDate), o.RequiredDate = date(row.RequiredDate), o.ShippedDate = date(row.ShippedDate),
                  o.Freight = row.Freight, o.ShipName = row.ShipName, o.ShipCity = row.ShipCity,
                  o.ShipPostalCode = row.ShipPostalCode, o.ShipCountry = row.ShipCountry
              MERGE (s:Suborder {OrderID: row.OrderID, ProductID: row.ProductID})
              SET s.UnitPrice = row.UnitPrice, s.Quantity = row.Quantity, s.Discount = row.Discount
              MERGE (p:Product {ProductID: row.ProductID})
              MERGE (c:Customer {CustomerID: row.CustomerID})
              MERGE (e:Employee {EmployeeID: row.EmployeeID})
              MERGE (o)-[:SoldTo]->(c) MERGE (o)-[:SoldBy]->(e) MERGE (o)-[:Includes]->(s) MERGE (s)-[:Contains]->(p)
            }""";

    private final StreamApi streams;

    private IngestBench(StreamApi streams) {
        this.streams = streams;
    }

    static void run(Path folder) throws Exception {
        try (var fuze = new TestFuze(TestFuze.settings(folder, Servers.neo4j()))) {
            var bench = new IngestBench(new StreamApi(fuze.api()));
            bench.flat();
            bench.orders();
            bench.unindexed();
        }
    }

    private void flat() throws Exception {
        cypher("CREATE CONSTRAINT IF NOT EXISTS FOR (r:Reading) REQUIRE r.id IS UNIQUE");
        List<Map<String, Object>> rows = IntStream.range(0, FLAT_RECORDS)
                .mapToObj(n -> object("id", n, "sensor", "sensor-" + n % 500, "value", n / 8.0))
                .toList();
        String topic = fill(rows, 1, Json::bytes);
        var format = format("CypherJson", FLAT.replace("row.", "$that."));
        inTurns(
                "Kafka to Neo4j, flat JSON records",
                () -> ingest(topic, format, rows.size(), "Reading"),
                "a bare UNWIND on two connections",
                () -> direct("UNWIND $rows AS row " + FLAT, rows, 2, "Reading"));
    }

    private void orders() throws Exception {
        List<Map<String, Object>> rows =
                IntStream.range(0, ORDER_LINES).mapToObj(IngestBench::orderLine).toList();
        String topic = fill(
                rows,
                LINES_IN_AN_ORDER,
                row -> row.values().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(","))
                        .getBytes(UTF_8));
        var format = object(
                "type",
                "GraphCsv",
                "headers",
                rows.getFirst().keySet(),
                "model",
                example("model"),
                "mapping",
                example("mappings/orders"));
        String labels = "Suborder|Order|Product|Customer|Employee";
        inTurns(
                "Kafka to Neo4j, CSV order lines through a graph model",
                () -> ingest(topic, format, rows.size(), labels),
                "one fused per-record query",
                () -> direct(ORDER, rows, 1, labels));
    }

    /** The label has no index until the stream makes one. */
    private void unindexed() throws Exception {
        int third = 100_000;
        String name = streams.create(stream(
                "NumberIteratorIngest", format("CypherJson", "MERGE (:Counted {n: $that})"), "ingestLimit", 3 * third));
        double[] rates = new double[3];
        for (int i = 0; i < rates.length; i++) {
            rates[i] = Rates.until((i + 1L) * third, () -> count(name));
        }
        Rates.compare(
                "MERGE on a key with no index, the last 100,000 of 300,000", rates[2], "the first 100,000", rates[0]);
        checkAndEmpty("Counted", 3 * third);
    }

    /** Neo4j gets faster as it warms up, which must favour neither side. */
    private static void inTurns(String work, Callable<Double> fuze, String baseline, Callable<Double> direct)
            throws Exception {
        fuze.call();
        var directRates = new ArrayDeque<Double>();
        double rate = Rates.median(() -> {
            directRates.add(direct.call());
            return fuze.call();
        });
        Rates.compare(work, rate, baseline, Rates.median(directRates::remove));
    }

    /** Asking takes processor time from what is measured, so it is done sparingly. */
    private long count(String stream) throws InterruptedException {
        Thread.sleep(60);
        return streams.info(stream).at("/stats/ingestedCount").asLong();
    }

    private double ingest(String topic, Object format, int total, String labels) throws Exception {
        String name = streams.create(stream(
                "KafkaIngest",
                format,
                "topics",
                List.of(topic),
                "bootstrapServers",
                Servers.kafka().bootstrapServers(),
                "autoOffsetReset",
                "earliest"));
        double rate = Rates.until(total, () -> count(name));
        streams.api().delete(name);
        checkAndEmpty(labels, total);
        return rate;
    }

    private static double direct(String statement, List<Map<String, Object>> rows, int connections, String labels) {
        var batches = new ConcurrentLinkedQueue<>(
                rows.stream().gather(Gatherers.windowFixed(BASELINE_BATCH)).toList());
        long start = System.nanoTime();
        try (var threads = Executors.newFixedThreadPool(connections)) {
            IntStream.range(0, connections)
                    .forEach(_ -> threads.execute(() -> {
                        try (Session session = Servers.driver(Servers.neo4j()).session()) {
                            for (var batch = batches.poll(); batch != null; batch = batches.poll()) {
                                session.run(statement, Map.of("rows", batch)).consume();
                            }
                        }
                    }));
        }
        double rate = rows.size() * 1e9 / (System.nanoTime() - start);
        checkAndEmpty(labels, rows.size());
        return rate;
    }

    /** The first label has one node for each record. */
    private static void checkAndEmpty(String labels, int records) {
        assertThat(cypher("MATCH (n:" + labels.replaceFirst("\\|.*", "") + ") RETURN count(n)")
                        .getFirst()
                        .get(0)
                        .asInt())
                .isEqualTo(records);
        cypher("MATCH (n:" + labels + ") CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS");
    }

    private static String fill(
            List<Map<String, Object>> rows, int together, Function<Map<String, Object>, byte[]> encode) {
        String topic = PlainKafka.topic(PARTITIONS, Map.of()).topic();
        try (var producer =
                PlainKafka.producer(Map.of("max.in.flight.requests.per.connection", 1, "batch.size", 256 << 10))) {
            for (int n = 0; n < rows.size(); n++) {
                var _ = producer.send(
                        new ProducerRecord<>(topic, n / together % PARTITIONS, null, encode.apply(rows.get(n))));
            }
        }
        return topic;
    }

    private static Map<String, Object> orderLine(int line) {
        int order = line / LINES_IN_AN_ORDER;
        return object(
                "OrderID",
                "o" + order,
                "CustomerID",
                "c" + order * 7 % 91,
                "EmployeeID",
                "e" + order % 9,
                "OrderDate",
                "2030-03-01",
                "RequiredDate",
                "2030-03-29",
                "ShippedDate",
                "2030-03-05",
                "Freight",
                order % 900 / 4.0,
                "ShipName",
                "Customer " + order % 91,
                "ShipCity",
                "Town " + order % 70,
                "ShipPostalCode",
                "0" + order % 70,
                "ShipCountry",
                "Peru",
                "ProductID",
                "p" + line * 5 % 77,
                "UnitPrice",
                line % 200 / 2.0,
                "Quantity",
                1 + line % 30,
                "Discount",
                0.05);
    }

    private static JsonNode example(String name) throws IOException {
        return Json.read(Files.readAllBytes(Path.of("examples/northwind", name + ".json")), JsonNode.class);
    }

    private static List<org.neo4j.driver.Record> cypher(String statement) {
        try (Session session = Servers.driver(Servers.neo4j()).session()) {
            return session.run(statement).list();
        }
    }
}
