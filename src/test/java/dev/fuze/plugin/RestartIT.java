package dev.fuze.plugin;

import static dev.fuze.plugin.Database.body;
import static dev.fuze.plugin.Database.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.devstack.Neo4jServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;

class RestartIT extends OnEachVersion {

    /** One test, since a restart takes seconds. */
    @Test
    void shouldKeepEntriesTriggersAndOwedSendsThroughAKill() {
        Record info = db.run("CALL fuze.info()").getFirst();
        db.run("CREATE (:Depot {seen: 0})");
        db.add("paused", "after", send("{paused: true}"));
        db.run("CALL fuze.trigger.pause('paused')");
        db.add("names", "after", send("$txData.createdNodes"), Map.of("deferred", true, "uidKey", "sku"));
        db.add("counts", "after", """
                UNWIND fuze.trigger.nodesByLabel($assignedLabels, 'Scan') AS scan
                MATCH (d:Depot) SET d.seen = d.seen + 1 WITH d
                """ + send("{counted: d.seen}"));
        List.of("a", "b", "c", "d").forEach(this::createParcel);
        db.acknowledge(db.readAll().getFirst().get("sequence").asLong());
        List<Record> before = db.readAll();

        killWhileATriggerRuns();
        createParcel("e");

        List<Record> after = db.readAll();
        assertThat(after)
                .startsWith(before.toArray(Record[]::new))
                .map(row -> body(row).fieldNames().next().replaceAll(".*:|`", ""))
                .containsExactly("b", "c", "d", "s", "counted", "e");
        assertThat(after).map(row -> row.get("id").asString()).doesNotHaveDuplicates();
        assertThat(db.readAll()).startsWith(after.toArray(Record[]::new));
        assertThat(db.value("MATCH (d:Depot) RETURN d.seen").asInt()).isOne();
        Record restarted = db.run("CALL fuze.info()").getFirst();
        assertThat(restarted.get("origin")).isEqualTo(info.get("origin"));
        assertThat(restarted.get("instance")).isNotEqualTo(info.get("instance"));
        assertThat(info.get("protocol").asInt()).isOne();
        assertThat(info.get("version").asString()).matches("\\d+\\.\\d+.*");
    }

    private void createParcel(String sku) {
        db.run("CREATE (:Parcel {sku: $sku})", Map.of("sku", sku));
    }

    private void killWhileATriggerRuns() {
        Neo4jServer server = db.server();
        Session blocker = db.session();
        blocker.beginTransaction().run("MATCH (d:Depot) SET d.held = true").consume();
        var commit = CompletableFuture.runAsync(() -> db.run("CREATE (:Scan {sku: 's'})"));
        await().until(() -> db.value("MATCH (s:Scan) RETURN count(s)").asInt() == 1);
        server.kill();
        await().until(commit::isCompletedExceptionally);
        server.start();
    }
}
