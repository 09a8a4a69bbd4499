package dev.fuze.bench;

import dev.fuze.testing.Servers;
import java.time.Duration;
import java.util.Map;
import org.neo4j.driver.Session;

/** Neo4j's write rate with a trigger that sends txData and no relay, beside its rate with that trigger paused. */
final class CaptureBench {

    private static final int PAIRS = 15;
    private static final Duration SLICE = Duration.ofMillis(400);
    private static final String WRITE =
            "UNWIND range($from, $to) AS id MERGE (n:Captured {id: id}) SET n.name = 'n' + id, n.size = id % 7";

    private final Session session;
    private long nextId;

    private CaptureBench(Session session) {
        this.session = session;
    }

    static void run() {
        try (Session session = Servers.driver(Servers.neo4j()).session()) {
            session.run("CREATE CONSTRAINT IF NOT EXISTS FOR (n:Captured) REQUIRE n.id IS UNIQUE")
                    .consume();
            session.run("""
                    CALL fuze.trigger.add('bench', 'CALL apoc.broker.send("kafka", $txData, {topic: "t"}) YIELD message RETURN 1',
                        {phase: 'after'}, {uidKeys: ['id'], deferred: true})""").consume();
            var bench = new CaptureBench(session);
            bench.compare(1);
            bench.compare(100);
            session.run("CALL fuze.trigger.remove('bench')").consume();
            session.run("CALL fuze.outbox.acknowledge($all)", Map.of("all", Long.MAX_VALUE))
                    .consume();
        }
    }

    /** Short slices in turn, so that checkpoints and a growing store fall on both sides. The first pairs warm up. */
    private void compare(int writesInEach) {
        double captured = 0;
        double plain = 0;
        for (int pair = -PAIRS; pair < PAIRS; pair++) {
            double with = slice("resume", writesInEach);
            double without = slice("pause", writesInEach);
            if (pair >= 0) {
                captured += with / PAIRS;
                plain += without / PAIRS;
            }
        }
        Rates.compare(
                "Writes with capture, " + writesInEach + " a transaction",
                captured,
                "the same with the trigger paused",
                plain);
    }

    private double slice(String triggerAction, int writesInEach) {
        session.run("CALL fuze.trigger." + triggerAction + "('bench')").consume();
        long first = nextId;
        long start = System.nanoTime();
        while (System.nanoTime() - start < SLICE.toNanos()) {
            session.run(WRITE, Map.of("from", nextId, "to", nextId + writesInEach - 1))
                    .consume();
            nextId += writesInEach;
        }
        return (nextId - first) * 1e9 / (System.nanoTime() - start);
    }
}
