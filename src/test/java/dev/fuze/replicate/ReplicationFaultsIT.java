package dev.fuze.replicate;

import static dev.fuze.replicate.Links.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.devstack.Server;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.FuzeProcess;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.exceptions.Neo4jException;

/** Replication through a Fuze in a process of its own, which has 512 MB of heap and can be killed. */
class ReplicationFaultsIT {
    private static final long SEED = Long.getLong("seed", 4);
    private static final String ANY_NODE = "MATCH (n:T) WITH n ORDER BY n.ref SKIP $pick LIMIT 1 ";
    private static final String ANY_LINK = "MATCH (:T)-[r]->() WITH r ORDER BY r.ref SKIP $pick LIMIT 1 ";
    private static final List<String> WRITES = List.of(
            "MERGE (n:T {ref: $pick}) SET n.x = $fresh",
            "CREATE (:T {ref: $fresh, y: $pick})",
            ANY_NODE + "SET n.x = $fresh",
            ANY_NODE + "SET n.y = $fresh, n:Red",
            ANY_NODE + "REMOVE n.y, n:Red",
            ANY_NODE + "DETACH DELETE n",
            ANY_NODE + "WHERE n.ref > 1000 SET n.ref = $fresh",
            ANY_NODE + "MATCH (m:T) WITH n, m ORDER BY m.ref DESC LIMIT 2 CREATE (n)-[:TO {ref: $fresh}]->(m)",
            ANY_LINK + "SET r.x = $fresh",
            ANY_LINK + "DELETE r");

    private final String label = "T" + TestBroker.uniqueName();
    private final Side a = new Side("a", Servers.neo4j(), label);
    private final Side b = new Side("b", Servers.neo4j2026(), label);
    private final List<String> policies = new ArrayList<>();
    private final List<AtomicLong> writes = List.of(new AtomicLong(), new AtomicLong());
    private FuzeProcess fuze;

    @BeforeEach
    void start(@TempDir Path data) throws IOException {
        fuze = new FuzeProcess(TestFuze.settings(data, TestBroker.KAFKA, TestBroker.RABBITMQ));
    }

    @AfterEach
    void stop() {
        try {
            policies.forEach(fuze.api()::delete);
        } finally {
            fuze.close();
        }
        Stream.of(a, b).forEach(side -> side.run("MATCH (n:T) DETACH DELETE n"));
    }

    @Test
    void shouldApplyAHugeTransactionWholeBeforeTheNext() {
        BrokerEndpoint topic = TestBroker.KAFKA.fresh();
        activate(Links.writer(b.server(), topic), Links.triggers(a, b, Links.sender(a, topic)));

        a.run("UNWIND range(1, 200000) AS i CREATE (:T {ref: i, name: 'parcel ' + i})");
        a.run("CREATE (:T {ref: 0})");

        var seen = new HashSet<Long>();
        soon().atMost(Duration.ofMinutes(3)).until(b::count, count -> seen.add(count) && count == 200_001);
        assertThat(seen).isSubsetOf(0L, 200_000L, 200_001L);
        // Neo4j updates its counts before its label index.
        soon().until(() -> b.value("MATCH (n:T) RETURN sum(n.ref)").asLong(), sum -> sum == 100_000L * 200_001);
    }

    @Test
    void shouldEndEqualAndSilentWhateverIsKilled() throws Exception {
        BrokerEndpoint toA = TestBroker.RABBITMQ.fresh();
        BrokerEndpoint toB = TestBroker.RABBITMQ.fresh();
        Stream.of(a, b).forEach(side -> side.run("CREATE CONSTRAINT FOR (n:T) REQUIRE n.ref IS UNIQUE"));
        activate(
                Links.writer(a.server(), toA),
                Links.writer(b.server(), toB),
                Links.triggers(a, b, Links.sender(a, toB), Links.sender(b, toA)));
        var stop = new CountDownLatch(1);

        try (var writers = Executors.newVirtualThreadPerTaskExecutor()) {
            var done = List.of(writers.submit(() -> write(a, 0, stop)), writers.submit(() -> write(b, 1, stop)));
            try {
                killEachInTurn();
            } finally {
                stop.countDown();
            }
            for (Future<?> writer : done) {
                writer.get();
            }
        }

        soon().untilAsserted(() -> assertThat(waiting()).isZero());
        Links.awaitEqual(a, b);
        long received = total("/counts/received");
        await().during(Duration.ofSeconds(1)).until(() -> waiting() == 0 && total("/counts/received") == received);
        assertThat(a.graph()).hasSizeGreaterThan(20);
        assertThat(total("/quarantine")).isZero();
        assertThat(fuze.api()
                        .get("default/viewConflicts/" + policies.getFirst())
                        .ok()
                        .get("conflicts"))
                .isNotEmpty();
    }

    private void killEachInTurn() throws IOException {
        var victims = new ArrayList<Optional<Server>>();
        Stream.of(null, Servers.rabbitmq(), a.server(), b.server())
                .forEach(each -> victims.add(Optional.ofNullable(each)));
        Collections.shuffle(victims, new Random(SEED));
        for (Optional<Server> victim : victims) {
            awaitMoreTraffic();
            if (victim.isPresent()) {
                victim.get().kill();
                victim.get().start();
            } else {
                fuze.killAndRestart();
            }
        }
        awaitMoreTraffic();
    }

    private void awaitMoreTraffic() {
        long received = total("/counts/received");
        for (AtomicLong count : writes) {
            long enough = count.get() + 30;
            soon().until(() -> count.get() >= enough);
        }
        soon().until(() -> total("/counts/received") > received);
    }

    private Side write(Side side, int index, CountDownLatch stop) throws InterruptedException {
        var random = new Random(SEED + index);
        for (long fresh = 10_000 + index; !stop.await(random.nextInt(30), TimeUnit.MILLISECONDS); fresh += 2) {
            try {
                side.run(WRITES.get(random.nextInt(WRITES.size())), Map.of("pick", random.nextInt(12), "fresh", fresh));
                writes.get(index).incrementAndGet();
            } catch (Neo4jException e) {
                // A write may fail while its database is down, or if replication has just deleted its entity.
                assertThat(e.code()).doesNotContain("Syntax", "HookFailed");
            }
        }
        return side;
    }

    private void activate(Object... documents) {
        Stream.of(documents).map(fuze.api()::activate).forEach(policies::add);
    }

    /** A link that is held up counts too. */
    private long waiting() {
        return total("/backlog")
                + policies.stream()
                        .filter(name -> fuze.api().status(name).hasNonNull("cause"))
                        .count();
    }

    private long total(String pointer) {
        return policies.stream()
                .mapToLong(name -> fuze.api().status(name).at(pointer).asLong())
                .sum();
    }
}
