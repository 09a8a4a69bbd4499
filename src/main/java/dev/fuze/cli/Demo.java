package dev.fuze.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.api.FuzeServer;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Documents;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Plays a user: saves the examples over REST, writes orders to Neo4j, and reads what arrives in Kafka. */
final class Demo implements AutoCloseable {

    private static final String TOPIC = "large-orders";
    private static final List<String> CUSTOMERS =
            List.of("Harbour Books", "Linden Bakery", "Quarry Cycles", "Tern Optics");
    private static final String WRITE_ORDER = """
            MERGE (customer:Customer {id: $customer})
            CREATE (customer)-[:PLACED]->(:Order {id: $id, total: $total})""";

    private final FuzeServer server;
    private final Settings settings;
    private final PrintStream out;
    private final Graphs graphs;
    private volatile boolean closed;

    Demo(FuzeServer server, Settings settings, PrintStream out) {
        this.server = server;
        this.settings = settings;
        this.out = out;
        this.graphs = new Graphs(settings);
    }

    void activate(Path folder) throws IOException, InterruptedException {
        try (Stream<Path> files = Files.list(folder);
                var http = HttpClient.newHttpClient()) {
            for (Path file : files.filter(path -> path.toString().endsWith(".json"))
                    .sorted()
                    .toList()) {
                String name = file.getFileName().toString().replace(".json", "");
                var answer = http.send(
                        HttpRequest.newBuilder(URI.create(server.url() + "/1.0/fuze/default/savePolicy/" + name))
                                .header("Authorization", "Bearer " + server.token())
                                .POST(HttpRequest.BodyPublishers.ofByteArray(onLocalDatabase(file)))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
                if (answer.statusCode() != 200) {
                    throw new IllegalStateException(file + " was refused: " + answer.body());
                }
                out.println("Activated policies/" + file.getFileName());
            }
        }
    }

    /** A trigger policy names its databases, and an example cannot know this one's port and password. */
    private byte[] onLocalDatabase(Path file) throws IOException {
        ObjectNode policy = Documents.parse(Files.readAllBytes(file));
        if (policy.get("instances") instanceof ObjectNode instances) {
            instances
                    .properties()
                    .forEach(instance -> instance.setValue(Json.MAPPER.valueToTree(
                            Graphs.defaultCredentials(settings).orElseThrow())));
        }
        return Json.bytes(policy);
    }

    void run() {
        out.println("Writing an order a second. Those of 500 or more come back from the Kafka topic " + TOPIC + ".");
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                settings.require("fuze.connections.kafka.brokers"),
                "group.id",
                "fuze-demo",
                "auto.offset.reset",
                "earliest",
                "session.timeout.ms",
                6000);
        try (var kafka = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            kafka.subscribe(List.of(TOPIC));
            var random = new Random();
            while (!closed) {
                writeOrder(random);
                Instant next = Instant.now().plusSeconds(1);
                for (Instant now = Instant.now(); now.isBefore(next); now = Instant.now()) {
                    kafka.poll(Duration.between(now, next))
                            .forEach(record -> out.println("    Kafka -> " + record.value()));
                }
            }
        }
    }

    private void writeOrder(Random random) {
        String id = "o-" + HexFormat.of().toHexDigits(random.nextInt());
        String customer = CUSTOMERS.get(random.nextInt(CUSTOMERS.size()));
        int total = random.nextInt(10, 1000);
        try {
            graphs.of(null).query(WRITE_ORDER, Map.of("id", id, "customer", customer, "total", total));
            out.println("Neo4j <- order " + id + " of " + total + " from " + customer);
        } catch (Failure e) {
            out.println("The order could not be written: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
