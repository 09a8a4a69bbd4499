package dev.fuze.plugin;

import static dev.fuze.plugin.Database.body;
import static dev.fuze.plugin.Database.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;

class OutboxIT extends OnEachVersion {

    private static final long LONG_WAIT = 100_000;
    private static final Duration PROMPTLY = Duration.ofSeconds(20);
    private static final String READERS =
            "SHOW TRANSACTIONS YIELD transactionId, currentQuery WHERE currentQuery STARTS WITH 'CALL fuze.outbox.read'";

    @AutoClose
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    @Test
    void shouldAnswerWithWholeEntriesUpToTheLimits() {
        IntStream.range(0, 3).forEach(_ -> db.run("UNWIND [1, 2] AS n " + send("{n: n}")));
        List<Record> all = db.readAll();

        assertThat(all).map(row -> row.get("id").asString()).hasSize(6).doesNotHaveDuplicates();
        assertThat(db.read(0, 1, 1, 0)).isEqualTo(all.subList(0, 2));
        assertThat(db.read(0, 5, 1000, 0)).isEqualTo(all.subList(0, 4));
        assertThat(db.read(0, 1000, 4 * "{\"n\":1}".length(), 0)).isEqualTo(all.subList(0, 4));
        assertThat(db.read(sequence(all.get(0)), 1000, 1000, 0)).isEqualTo(all.subList(2, 6));
        assertThat(db.read(sequence(all.get(5)), 1000, 1000, 50)).isEmpty();
    }

    @Test
    void shouldRemoveWhatIsAcknowledgedAndReportTheRest() {
        db.run(send("{n: 1}"));
        db.run(send("{n: 2}"));
        long first = sequence(db.readAll().getFirst());

        db.acknowledge(first);
        db.acknowledge(first);

        assertThat(db.outboxSize()).isOne();
        db.awaitEntryNodes(1);
        await().until(() ->
                db.value("CALL fuze.outbox.status() YIELD oldestMillis").asLong() > 0);
        assertThat(db.drain()).map(sent -> sent.get("n").asInt()).containsExactly(2);
        assertThat(db.run("CALL fuze.outbox.status()").getFirst().asMap())
                .isEqualTo(Map.of("size", 0L, "oldestMillis", 0L));
    }

    @Test
    void shouldDropEntriesThatSendNothingWithoutBeingTold() {
        String filter = "UNWIND keys($txData.assignedLabels.byLabel) AS label WITH label WHERE label = 'Depot' ";
        db.add("t", "after", filter + send("{label: label}"), Map.of("deferred", true));
        List.of("Parcel", "Depot", "Parcel").forEach(label -> db.run("CREATE (:" + label + ")"));

        assertThat(db.readAll()).hasSize(1);
        assertThat(db.drain()).hasSize(1);
        assertThat(db.outboxSize()).isZero();
    }

    @Test
    void shouldWakeAWaitingReaderWithACommit() {
        CompletableFuture<List<Record>> waiting = waitingReader();

        db.run(send("{n: 1}"));

        assertThat(waiting).succeedsWithin(PROMPTLY).matches(rows -> rows.size() == 1);
    }

    @Test
    void shouldStopWaitingWhenTheReaderIsTerminated() {
        CompletableFuture<List<Record>> waiting = waitingReader();

        db.run("TERMINATE TRANSACTION $id", Map.of("id", db.value(READERS)));

        await().atMost(PROMPTLY).until(waiting::isCompletedExceptionally);
    }

    @Test
    void shouldHoldBackLaterCommitsWhileAnEarlierOneIsInFlight() {
        db.run("CREATE (:Depot)");
        db.add("t", "after", "UNWIND $createdNodes AS n MATCH (d:Depot) SET d.seen = 1 WITH d " + send("{n: 1}"));
        try (Session session = db.session();
                Transaction blocker = session.beginTransaction()) {
            blocker.run("MATCH (d:Depot) SET d.held = true").consume();
            CompletableFuture<?> first = CompletableFuture.runAsync(() -> db.run("CREATE (:Parcel)"), threads);
            await().until(() -> db.value("MATCH (p:Parcel) RETURN count(p)").asInt() == 1);

            db.run(send("{n: 2}"));

            assertThat(db.readAll()).isEmpty();
            blocker.rollback();
            assertThat(first).succeedsWithin(PROMPTLY);
        }
        assertThat(db.drain()).map(sent -> sent.get("n").asInt()).containsExactly(1, 2);
    }

    @Test
    void shouldDeliverConflictingWritesOnceAndInOrder() {
        db.run("CREATE (:Depot {count: 0})");
        db.capture();

        for (int writer = 0; writer < 4; writer++) {
            threads.execute(
                    () -> IntStream.range(0, 50).forEach(_ -> db.run("MATCH (d:Depot) SET d.count = d.count + 1")));
        }
        List<Integer> counts = new ArrayList<>();
        for (long after = 0; counts.size() < 200; db.acknowledge(after)) {
            List<Record> rows = db.read(after, 20, Long.MAX_VALUE, PROMPTLY.toMillis());
            rows.forEach(row -> counts.add(body(row).findValue("value").asInt()));
            after = sequence(rows.getLast());
        }

        assertThat(counts).isEqualTo(IntStream.rangeClosed(1, 200).boxed().toList());
    }

    private CompletableFuture<List<Record>> waitingReader() {
        var waiting = CompletableFuture.supplyAsync(() -> db.read(0, 10, 1000, LONG_WAIT), threads);
        await().until(() -> !db.run(READERS).isEmpty());
        return waiting;
    }

    private static long sequence(Record row) {
        return row.get("sequence").asLong();
    }
}
