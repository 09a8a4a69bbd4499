package dev.fuze.bench;

import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.replicate.Links;
import dev.fuze.testing.Api;
import dev.fuze.testing.Examples;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import org.neo4j.driver.Session;

/** A backlog of replication messages in Kafka, applied to an empty label; beside the driver writing the same nodes. */
final class ReplicateBench {
    private static final int NODES = 100_000;
    private static final String NODE = "{ref: 'p-' + i, grams: i, depot: 'depot ' + i % 50}";
    private static final List<Integer> TRANSACTION_SIZES = List.of(1, 100, 20_000);

    private final Api api;
    private final Session source;
    private final Session target;

    private ReplicateBench(Api api, Session source, Session target) {
        this.api = api;
        this.source = source;
        this.target = target;
    }

    static void run(Path folder) throws Exception {
        try (var fuze = new TestFuze(TestFuze.settings(folder, KAFKA));
                Session source = Servers.driver(Servers.neo4j()).session();
                Session target = Servers.driver(Servers.secondNeo4j()).session()) {
            target.run("CREATE INDEX IF NOT EXISTS FOR (n:Replicated) ON (n.ref)")
                    .consume();
            target.run("CALL db.awaitIndexes()").consume();
            var bench = new ReplicateBench(fuze.api(), source, target);
            double merged = Rates.median(() ->
                    bench.unwind("MERGE (n:Replicated {ref: row.ref}) SET n.grams = row.grams, n.depot = row.depot"));
            double created = Rates.median(() -> bench.unwind("CREATE (n:Replicated) SET n = row"));
            for (int size : TRANSACTION_SIZES) {
                List<String> messages = bench.capture(size);
                double rate = Rates.median(() -> bench.apply(messages));
                String work = "Nodes replicated from Kafka, %,d a transaction".formatted(size);
                Rates.compare(work, rate, "UNWIND of 1,000 and MERGE, one connection", merged);
                Rates.compare(work, rate, "the same with CREATE, which looks up nothing", created);
            }
        }
    }

    private double unwind(String write) {
        List<List<Map<String, Object>>> batches =
                source.run("UNWIND range(1, $nodes) AS i RETURN " + NODE, Map.of("nodes", NODES)).stream()
                        .map(row -> row.get(0).asMap())
                        .gather(Gatherers.windowFixed(1000))
                        .toList();
        long start = System.nanoTime();
        batches.forEach(rows ->
                target.run("UNWIND $rows AS row " + write, Map.of("rows", rows)).consume());
        double rate = NODES * 1e9 / (System.nanoTime() - start);
        wipe(target);
        return rate;
    }

    /** What a real source sends for the nodes. */
    private List<String> capture(int transactionSize) {
        BrokerEndpoint topic = KAFKA.fresh();
        String policy = api.activate(Examples.triggers(Servers.neo4j(), Links.sender("db", "Replicated", topic)));
        for (int from = 1; from <= NODES; from += 20_000) {
            source.run(
                            "UNWIND range($from, $from + 19999) AS i CALL (i) { CREATE (:Replicated %s) } IN TRANSACTIONS OF %d ROWS"
                                    .formatted(NODE, transactionSize),
                            Map.of("from", from))
                    .consume();
        }
        await().atMost(Duration.ofMinutes(5))
                .until(() -> api.status(policy).get("backlog").asLong() == 0);
        api.delete(policy);
        wipe(source);
        try (Inbox inbox = KAFKA.listen(topic)) {
            await().atMost(Api.PATIENCE).until(inbox::bodies, ReplicateBench::areAll);
            return inbox.bodies();
        }
    }

    /** The last node may be in any chunk of the last transaction. */
    private static boolean areAll(List<String> messages) {
        if (messages.reversed().stream().noneMatch(message -> message.contains("`p-" + NODES + "`"))) {
            return false;
        }
        JsonNode last = Json.read(messages.getLast().getBytes(UTF_8), JsonNode.class);
        JsonNode header = last.at("/txData/fuze");
        return header.get("chunk").asInt() + 1 == header.get("chunks").asInt();
    }

    /** Under another trigger's name, since the target would know the messages for repeats. */
    private double apply(List<String> messages) throws Exception {
        BrokerEndpoint topic = KAFKA.fresh();
        messages.stream()
                .map(message -> message.replace("\"trigger\":\"", "\"trigger\":\"" + topic.topic()))
                .gather(Gatherers.windowFixed(10_000))
                .forEach(part -> KAFKA.send(topic, part));
        String policy = api.activate(Links.writer(Servers.secondNeo4j(), topic));
        double rate = Rates.until(
                NODES,
                () -> target.run("MATCH (n:Replicated) RETURN count(n)")
                        .single()
                        .get(0)
                        .asLong());
        api.delete(policy);
        wipe(target);
        return rate;
    }

    private static void wipe(Session session) {
        session.run("MATCH (n:Replicated) CALL (n) { DELETE n } IN TRANSACTIONS OF 10000 ROWS")
                .consume();
    }
}
