package dev.fuze.plugin;

import static dev.fuze.plugin.Database.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;

class GuardIT extends OnEachVersion {

    /** Stands in for a bare {@code MATCH (n)}, which would also reach the nodes of other tests. */
    private static final String ALL = "MATCH (n) WHERE n:_FuzeOutbox|_FuzeTriggers|_FuzeAcknowledged|Parcel ";

    private static final String OWN_NODES = """
            MATCH (n:_FuzeOutbox|_FuzeTriggers|_FuzeAcknowledged) WHERE n._fuzeFeed IS NULL
            RETURN elementId(n) AS id, labels(n), properties(n), COUNT { (n)--() } ORDER BY id""";

    private static final List<String> ATTEMPTS = List.of(
            "DETACH DELETE n",
            "SET n = {}",
            "SET n._fuzeContent = 'x', n._fuzeSequence = 1, n.extra = 1, n:Fragile",
            "SET n:_FuzeTriggers",
            "REMOVE n:_FuzeOutbox:_FuzeTriggers SET n = {extra: 1}",
            "SET n:Fragile, n.extra = 1 CREATE (n)-[:AT]->(n) DETACH DELETE n",
            "CREATE (n)-[:AT]->(:Depot)",
            "CREATE (copy:_FuzeOutbox)-[:AT]->(n) SET copy = properties(n)",
            "CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 1 ROW");

    @Test
    void shouldLetAnyStatementSucceedAndLeaveEntriesAndTriggersAsTheyWere() {
        db.capture();
        db.run("CREATE (:Scan {sku: 's'})");
        db.run("CALL fuze.trigger.pause('capture')");
        List<Record> nodes = db.run(OWN_NODES);
        List<Record> rows = db.readAll();

        for (String attempt : ATTEMPTS) {
            db.run("CREATE (:Parcel)");
            db.run(ALL + attempt);
            assertThat(db.run(OWN_NODES)).as(attempt).isEqualTo(nodes);
        }

        assertThat(db.readAll()).hasSize(1).isEqualTo(rows);
        db.awaitEntryNodes(1);
        assertThat(db.value("MATCH (p:Parcel) RETURN count(p)").asInt()).isZero();
    }

    @Test
    void shouldCaptureAWipeAndKeepWhatWasSentJustBeforeIt() {
        db.capture();
        db.run("CREATE (:Parcel {sku: 'p'})");

        db.run(send("{n: 1}").replace("RETURN 1", ALL + "DETACH DELETE n"));

        assertThat(db.drain())
                .map(sent -> sent.path("deletedNodes").size() + "/" + sent.path("n"))
                .containsExactly("0/", "0/1", "1/");
    }

    @Test
    void shouldGuardAgainstTriggersToo() {
        db.run(send("{n: 1}"));
        db.add("before", "before", ALL + "SET n = {}");
        db.add("after", "after", ALL + "DETACH DELETE n WITH count(*) AS wiped " + send("{n: 2}"));

        db.run("CREATE (:Scan)");

        assertThat(db.drain()).map(sent -> sent.get("n").asInt()).containsExactly(1, 2);
    }

    @Test
    void shouldAcknowledgeWithoutWaitingForAUsersLocks() {
        db.run(send("{n: 1}"));
        try (Session session = db.session();
                Transaction wipe = session.beginTransaction()) {
            wipe.run(ALL + "DETACH DELETE n").consume();

            assertThat(db.drain()).hasSize(1);
            db.capture();
            wipe.commit();
        }

        assertThat(db.readAll()).isEmpty();
        db.awaitEntryNodes(0);
        assertThat(db.run(OWN_NODES)).hasSize(2);
    }

    @Test
    void shouldNotDeleteAnEntryFromUnderAStatementThatHasFoundIt() {
        db.run("CREATE (:Depot) WITH 1 AS one " + send("{n: 1}"));
        db.awaitEntryNodes(1);
        try (Session session = db.session();
                Transaction blocker = session.beginTransaction()) {
            blocker.run("MATCH (d:Depot) SET d.held = true").consume();
            CompletableFuture<?> statement = CompletableFuture.runAsync(() -> db.run("""
                    MATCH (n) WHERE labels(n)[0] ENDS WITH 'Outbox' WITH collect(n) AS found
                    MATCH (d:Depot) SET d.held = false
                    FOREACH (n IN found | SET n:Fragile CREATE (n)-[:AT]->(d))"""));
            await().until(() -> !db.run("SHOW TRANSACTIONS WHERE status STARTS WITH 'Blocked'")
                    .isEmpty());

            assertThat(db.drain()).hasSize(1);

            blocker.rollback();
            statement.join();
        }
        db.awaitEntryNodes(0);
    }

    @Test
    void shouldLoseNothingAndFailNobodyWhenStatementsRaceWithTheRelay() {
        int sends = 100;
        db.run(ALL + "SET n = {}");
        CompletableFuture<?> user = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < sends; i++) {
                db.run(send("{n: 1}"));
                db.run(ALL + ATTEMPTS.get(i % ATTEMPTS.size()));
            }
        });

        int delivered = 0;
        while (!user.isDone()) {
            delivered += db.drain().size();
        }

        user.join();
        assertThat(delivered + db.drain().size()).isEqualTo(sends);
    }
}
