package dev.fuze.bench;

import static dev.fuze.testing.StandingApi.standing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.testing.Servers;
import dev.fuze.testing.StandingApi;
import dev.fuze.testing.TestFuze;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.neo4j.driver.Session;

/** From a write to its result at a live client, on a graph and on one ten times its size. A tenth of the accounts match. */
final class StandingBench {

    private static final String PATTERN = """
            MATCH (a:Account)-[p:PAID]->(:Shop)-[:IN]->(:Town {watched: true}) WHERE p.sum > 100 RETURN DISTINCT id(a)""";

    /** A town, 99 shops and 900 accounts. */
    private static final String GROW = """
            UNWIND range(1, $thousands) AS each CALL () {
              CREATE (town:Town {watched: true}) WITH town UNWIND range(0, 98) AS n
              CREATE (shop:Shop)-[:IN]->(town) WITH collect(shop) AS shops UNWIND range(0, 899) AS n
              WITH n, shops[n % 99] AS shop CREATE (:Account)-[:PAID {sum: CASE n % 10 WHEN 0 THEN 150 ELSE 50 END}]->(shop)
            } IN TRANSACTIONS OF 10 ROWS""";

    /** Makes or breaks one match for each payment. */
    private static final String FLIP = "UNWIND $ids AS id MATCH ()-[p]->() WHERE id(p) = id SET p.sum = 200 - p.sum";

    private static final int IN_BULK = 10_000;
    private static final int IN_A_TRANSACTION = 100;
    private static final int ONE_BY_ONE = 100;

    private record Figures(double inBulk, double oneByOne, double plain) {}

    private final Session session;
    private final StandingApi queries;
    private final String name;
    private final Semaphore arrived = new Semaphore(0);

    private StandingBench(Session session, StandingApi queries) {
        this.session = session;
        this.queries = queries;
        this.name = queries.create(standing(PATTERN));
    }

    static void run(Path folder) throws Exception {
        try (var fuze = new TestFuze(TestFuze.settings(folder, Servers.neo4j()));
                Session session = Servers.driver(Servers.neo4j()).session()) {
            var bench = new StandingBench(session, new StandingApi(fuze.api()));
            bench.grow(100);
            // The first figures would otherwise pay for the compilers' warming up.
            bench.measure();
            Figures small = bench.measure();
            double propagation = bench.grow(900);
            Figures large = bench.measure();

            String atSmall = "the same at 100,000 nodes";
            Rates.compare(
                    "Changes to results, 100 a transaction, at 1,000,000 nodes",
                    large.inBulk(),
                    atSmall,
                    small.inBulk());
            Rates.compare(
                    "One change, awaiting its result, at 1,000,000 nodes", large.oneByOne(), atSmall, small.oneByOne());
            System.out.printf(
                    Locale.ROOT,
                    "The plain query takes %.0f ms at 100,000 nodes and %.0f ms at 1,000,000; propagate takes %.1f s there%n",
                    1000 / small.plain(),
                    1000 / large.plain(),
                    propagation);
        }
    }

    /** Gives the seconds that it then takes to propagate. */
    private double grow(int thousands) {
        Map<String, Object> parameters = Map.of("trigger", "standing query default/" + name, "thousands", thousands);
        session.run("CALL fuze.trigger.pause($trigger)", parameters).consume();
        session.run(GROW, parameters).consume();
        session.run("CALL fuze.trigger.resume($trigger)", parameters).consume();
        long start = System.nanoTime();
        queries.propagate(name);
        queries.awaitIdle(name);
        return (System.nanoTime() - start) / 1e9;
    }

    private Figures measure() throws Exception {
        List<Long> payments = session.run("MATCH ()-[p:PAID]->() RETURN id(p) ORDER BY rand() LIMIT " + IN_BULK)
                .list(row -> row.get(0).asLong());
        var request = HttpRequest.newBuilder(
                        URI.create(queries.api().url() + StandingApi.PATH + "/" + name + "/results"))
                .header("Authorization", "Bearer " + queries.api().token());
        var http = HttpClient.newHttpClient();
        try {
            Stream<String> lines = http.send(request.build(), HttpResponse.BodyHandlers.ofLines())
                    .body();
            var _ = CompletableFuture.runAsync(
                    () -> lines.filter(line -> line.startsWith("data: {\"meta\""))
                            .forEach(_ -> arrived.release()),
                    Thread::startVirtualThread);
            return new Figures(
                    Rates.median(() -> rate(IN_BULK, () -> flip(payments))),
                    Rates.median(() -> rate(
                            ONE_BY_ONE, () -> payments.subList(0, ONE_BY_ONE).forEach(one -> flip(List.of(one))))),
                    Rates.median(() -> rate(
                            1,
                            () -> session.run("CALL () { " + PATTERN + " AS id } RETURN count(*)")
                                    .consume())));
        } finally {
            http.shutdownNow();
        }
    }

    private void flip(List<Long> payments) {
        payments.stream()
                .gather(Gatherers.windowFixed(IN_A_TRANSACTION))
                .forEach(ids -> session.run(FLIP, Map.of("ids", ids)).consume());
        try {
            assertThat(arrived.tryAcquire(payments.size(), 1, TimeUnit.MINUTES))
                    .as("a result for each change")
                    .isTrue();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static double rate(int count, Runnable work) {
        long start = System.nanoTime();
        work.run();
        return count * 1e9 / (System.nanoTime() - start);
    }
}
