package dev.fuze.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.api.FuzeServer;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.PolicyId;
import dev.fuze.runtime.PolicyFile;
import java.io.PrintStream;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Plays a user: saves the examples over REST, sends orders to Kafka, and reads what the examples make of them. */
final class Demo implements AutoCloseable {

    private static final String ORDERS = "orders";
    private static final List<String> RESULTS = List.of("large-orders", "fragile-in-bulk");

    private final FuzeServer server;
    private final Settings settings;
    private final PrintStream out;
    private volatile boolean closed;

    Demo(FuzeServer server, Settings settings, PrintStream out) {
        this.server = server;
        this.settings = settings;
        this.out = out;
    }

    void activate(Path folder) {
        try (var http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            var client = new Client(http, server.url(), server.token());
            for (Path file : PolicyFile.in(folder)) {
                var example = new PolicyFile(file);
                try {
                    client.call(
                            "POST",
                            Client.path(PolicyId.parse(example.name()), "savePolicy"),
                            onLocalDatabase(example));
                } catch (Client.Refused e) {
                    throw new Failure.Outage(file + " was refused", e);
                }
                out.println("Activated policies/" + file.getFileName());
            }
        }
    }

    /** A trigger policy names its databases, and an example cannot know this one's port and password. */
    private byte[] onLocalDatabase(PolicyFile file) {
        ObjectNode policy = file.resolve(System.getenv());
        if (policy.get("instances") instanceof ObjectNode instances) {
            instances
                    .properties()
                    .forEach(instance -> instance.setValue(Json.MAPPER.valueToTree(
                            Graphs.defaultCredentials(settings).orElseThrow())));
        }
        return Json.bytes(policy);
    }

    void run() throws InterruptedException {
        out.println("""
                Sending an order a second to the Kafka topic orders, from which a stream writes it to the live graph.
                A distributor picks out those of 500 or more, and a standing query those with ten or more fragile items.""");
        String brokers = settings.require("fuze.connections.kafka.brokers");
        Map<String, Object> reading = Map.of(
                "bootstrap.servers",
                brokers,
                "group.id",
                "fuze-demo",
                "auto.offset.reset",
                "earliest",
                "session.timeout.ms",
                6000);
        try (var results = new KafkaConsumer<>(reading, new StringDeserializer(), new StringDeserializer());
                var orders = new KafkaProducer<>(
                        Map.<String, Object>of("bootstrap.servers", brokers),
                        new ByteArraySerializer(),
                        new ByteArraySerializer())) {
            results.subscribe(RESULTS);
            var random = new Random();
            while (!closed) {
                send(orders, DemoOrder.any(random));
                Instant next = Instant.now().plusSeconds(1);
                for (Instant now = Instant.now(); now.isBefore(next); now = Instant.now()) {
                    results.poll(Duration.between(now, next))
                            .forEach(record -> out.println("    " + record.topic() + " -> " + record.value()));
                }
            }
        }
    }

    private void send(KafkaProducer<byte[], byte[]> orders, DemoOrder order) throws InterruptedException {
        try {
            orders.send(new ProducerRecord<>(ORDERS, Json.bytes(order))).get();
            out.println(ORDERS + " <- " + order);
        } catch (ExecutionException e) {
            out.println("The order could not be sent: " + Failure.describe(e));
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
