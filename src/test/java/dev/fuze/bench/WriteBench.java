package dev.fuze.bench;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.devstack.Neo4jServer;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.testing.Api;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestFuze;
import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.neo4j.driver.Session;

/** Requests that each merge a new node on a unique key: a backlog in Kafka, and calls over 64 connections. */
final class WriteBench {

    private static final String MERGE = "MERGE (p:Pallet {ref: $ref}) SET p.grams = $grams, p.depot = $depot";
    private static final int FROM_KAFKA = 150_000;
    private static final int ONE_BY_ONE = 4000;
    private static final int CONNECTIONS = 64;
    private static final int CALLS = 15_000;

    private final Neo4jServer neo4j = Servers.neo4j();
    private final AtomicLong refs = new AtomicLong();

    private WriteBench() {}

    static void run(Path folder) throws Exception {
        var bench = new WriteBench();
        Servers.driver(bench.neo4j)
                .executableQuery("CREATE CONSTRAINT IF NOT EXISTS FOR (p:Pallet) REQUIRE p.ref IS UNIQUE")
                .execute();
        try (var fuze = new TestFuze(TestFuze.settings(folder, bench.neo4j, KAFKA))) {
            bench.fromKafka(fuze.api());
            bench.overRest(fuze.api());
        }
    }

    private void fromKafka(Api api) throws Exception {
        double plain = Rates.median(this::plainRoute);
        double fused = Rates.median(() -> {
            BrokerEndpoint source = backlog(FROM_KAFKA);
            long before = pallets();
            String policy = api.activate(object("txRequestBrokerEndpoints", List.of(source)));
            double rate = Rates.until(FROM_KAFKA, () -> pallets() - before);
            api.delete(policy);
            return rate;
        });
        Rates.compare(
                "Requests from Kafka, results stored", fused, "plain Camel route, a transaction a message", plain);
    }

    /** What a user would write by hand, with one session kept open. It stores nothing. */
    private double plainRoute() throws Exception {
        String from = "kafka:" + backlog(ONE_BY_ONE).topic() + "?autoOffsetReset=earliest&brokers="
                + Servers.kafka().bootstrapServers();
        var done = new AtomicLong();
        try (Session session = Servers.driver(neo4j).session();
                var camel = new DefaultCamelContext()) {
            RouteBuilder.addRoutes(
                    camel,
                    routes -> routes.from(from).process(exchange -> {
                        var statement = Json.read(exchange.getMessage().getBody(byte[].class), TransactionRequest.class)
                                .statements()
                                .getFirst();
                        session.run(statement.statement(), statement.parameters())
                                .consume();
                        done.incrementAndGet();
                    }));
            camel.start();
            return Rates.until(ONE_BY_ONE, done::get);
        }
    }

    private void overRest(Api api) throws Exception {
        String basic = Base64.getEncoder().encodeToString((neo4j.username() + ":" + neo4j.password()).getBytes(UTF_8));
        double own = Rates.median(() -> calls(URI.create(neo4j.httpUri() + "/db/neo4j/tx/commit"), "Basic " + basic));
        double fuze = Rates.median(() -> calls(URI.create(api.url() + "/1.0/fuze/write"), "Bearer " + api.token()));
        Rates.compare(
                "POST write on " + CONNECTIONS + " connections, results stored", fuze, "Neo4j's HTTP endpoint", own);
    }

    /** Both endpoints take the same body. The graph, and not the answers, says that every call wrote. */
    private double calls(URI uri, String authorization) throws Exception {
        long before = pallets();
        var left = new AtomicInteger(CALLS);
        long start = System.nanoTime();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (var caller : threads.invokeAll(Collections.<Callable<Boolean>>nCopies(CONNECTIONS, () -> {
                try (var connection = new HttpConnection(uri, authorization)) {
                    while (left.getAndDecrement() > 0) {
                        connection.post(request());
                    }
                }
                return true;
            }))) {
                caller.get();
            }
        }
        double rate = CALLS * 1e9 / (System.nanoTime() - start);
        if (pallets() - before != CALLS) {
            throw new IllegalStateException(uri + " wrote " + (pallets() - before) + " of " + CALLS);
        }
        return rate;
    }

    private BrokerEndpoint backlog(int requests) {
        BrokerEndpoint topic = KAFKA.fresh();
        KAFKA.sendBytes(topic, Stream.generate(this::request).limit(requests).toList());
        return topic;
    }

    private byte[] request() {
        long ref = refs.incrementAndGet();
        return """
                {"statements":[{"statement":"%s","parameters":{"ref":%d,"grams":%d,"depot":"depot %d"}}]}""".formatted(MERGE, ref, ref % 900, ref % 50).getBytes(UTF_8);
    }

    private long pallets() {
        try (Session session = Servers.driver(neo4j).session()) {
            return session.run("MATCH (p:Pallet) RETURN count(p)")
                    .single()
                    .get(0)
                    .asLong();
        }
    }
}
