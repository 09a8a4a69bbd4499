package dev.fuze.plugin;

import static dev.fuze.plugin.Database.json;
import static dev.fuze.plugin.Database.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.TransactionConfig;

class TriggerIT extends OnEachVersion {

    private static final String NAME_NODES = "UNWIND $createdNodes AS n SET n.sku = coalesce(n.sku, 'auto-' + n.name)";

    @Test
    void shouldRunBeforeTriggersInOrderAndCaptureTheirWrites() {
        db.capture();
        db.add("second", "before", """
                UNWIND fuze.trigger.propertiesByKey($assignedNodeProperties, 'sku') AS change
                WITH change.node AS n, change.new AS sku SET n.label = toUpper(sku)""", Map.of("order", 2));
        db.add("first", "before", NAME_NODES, Map.of("order", 1));

        db.run("CREATE (:Parcel {name: 'a'})");

        assertThat(db.drain().getFirst().at("/assignedNodeProperties/byUid/`Parcel`:`sku`:`auto-a`"))
                .map(change -> change.get("value").asText())
                .containsExactlyInAnyOrder("a", "auto-a", "AUTO-A");
    }

    @Test
    void shouldShowAnAfterTriggersWritesToOtherTriggersButNotToItself() {
        db.add("expand", "after", """
                UNWIND fuze.trigger.nodesByLabel($assignedLabels, 'Scan') AS scan
                MERGE (p:Parcel {name: scan.parcel}) MERGE (d:Depot {name: scan.depot}) MERGE (p)-[:AT]->(d)
                CREATE (:Scan {parcel: 'echo', depot: 'echo', name: 'echo'})
                DETACH DELETE scan""");
        db.add("name", "before", NAME_NODES);
        db.capture();

        db.run("CREATE (:Scan {parcel: 'p', depot: 'd', name: 's'})");

        assertThat(db.value("MATCH (n:Parcel|Depot|Scan) RETURN collect(n.sku)").asList())
                .containsExactlyInAnyOrder("auto-p", "auto-d", "auto-echo");
        assertThat(db.drain()).map(txData -> txData.get("createdNodes").size()).containsExactly(1, 3);
    }

    @Test
    void shouldLetAnAfterTriggerWriteWhatTheTransactionLockedAndSendOnce() {
        db.run("CREATE (:Parcel {kg: 1, edits: 0})");
        db.add("count", "afterAsync", """
                UNWIND fuze.trigger.nodesByLabel($assignedNodeProperties, 'Parcel') AS p
                SET p.edits = p.edits + 1 WITH p
                """ + send("{edits: p.edits}"));

        db.run("MATCH (p:Parcel) SET p.kg = 2");

        assertThat(db.readAll()).hasSize(1);
        assertThat(db.drain()).containsExactly(json("{\"edits\": 1}"));
        assertThat(db.value("MATCH (p:Parcel) RETURN p.edits").asInt()).isOne();
    }

    @Test
    void shouldGiveAllOfApocsParameters() {
        db.run("CREATE (:Parcel {kg: 1})-[:AT {bay: 1}]->(:Depot {since: duration('P1D')})");
        db.add("t", "after", send("""
                {trigger: $trigger, user: $metaData.user, known: $transactionId > 0 AND $commitTime > 0,
                 nodes: [size($createdNodes), size($deletedNodes)],
                 types: [type($createdRelationships[0]), type($deletedRelationships[0])],
                 labels: keys($assignedLabels) + keys($removedLabels),
                 values: [$assignedNodeProperties.kg[0].old, $assignedNodeProperties.kg[0].new,
                   $removedNodeProperties.since[0].old.days, $assignedRelationshipProperties.gate[0].relationship.gate,
                   $removedRelationshipProperties.bay[0].old]}"""));

        runWith(
                Map.of("user", "ada"),
                "MATCH (p:Parcel), (d:Depot) SET p.kg = 2 DETACH DELETE d CREATE (p)-[:VIA {gate: 9}]->(:Scan)");

        assertThat(db.drain()).containsExactly(json("""
                {"trigger": "t", "user": "ada", "known": true, "nodes": [1, 1], "types": ["VIA", "AT"],
                 "labels": ["Scan", "Depot"], "values": [1, 2, 1, 9, 1]}"""));
    }

    @Test
    void shouldFailTheCommitWithAFailingBeforeTriggerAndRunRollbackTriggers() {
        db.capture();
        db.add("divide", "before", "UNWIND $createdNodes AS n SET n.share = 1 / n.kg");
        db.add("report", "rollback", send("{lost: size($createdNodes), id: $transactionId}"));

        assertThatThrownBy(() -> db.run("CREATE (:Parcel {kg: 0})"))
                .hasStackTraceContaining("Trigger 'divide' failed")
                .hasStackTraceContaining("by zero");

        assertThat(db.value("MATCH (p:Parcel) RETURN count(p)").asInt()).isZero();
        assertThat(db.drain()).containsExactly(json("{\"lost\": 1, \"id\": -1}"));
    }

    @Test
    void shouldKeepTheCommitAndHandOverTheChangeWhenASendingTriggerFails() {
        String failing = "UNWIND [1, 0] AS n " + send("{share: size(keys($txData)) / n}");
        db.add("later", "after", failing, Map.of("deferred", true, "owner", "policy", "uidKey", "sku"));
        db.add("now", "after", "CREATE (:Scan) WITH 1 AS one " + failing, Map.of("uidKey", "sku"));
        db.add("silent", "after", "UNWIND $createdNodes AS n SET n.share = 1 / n.kg");

        db.run("CREATE (:Parcel {sku: 'p', kg: 0})");

        List<Record> rows = db.readAll();
        assertThat(rows).map(row -> row.get("owner").asObject()).containsExactly("policy", null);
        assertThat(rows).allSatisfy(row -> {
            assertThat(row.get("error").asString()).contains(row.get("trigger").asString(), "by zero");
            assertThat(row.get("connection").isNull()).isTrue();
            assertThat(Database.body(row).get("createdNodes").has("`Parcel`:`sku`:`p`"))
                    .isTrue();
        });
        assertThat(db.value("MATCH (n:Parcel|Scan) RETURN collect(labels(n)[0])")
                        .asList())
                .containsExactly("Parcel");
    }

    @Test
    void shouldShowAReplicatedChangeOnlyToTriggersThatNeitherWriteNorReplicate() {
        db.add("name", "before", NAME_NODES);
        db.add("write", "after", "CREATE (:Scan)");
        db.add("byConfig", "after", send("{by: $trigger}"), Map.of("replication", true));
        db.add("byText", "after", send("{by: $trigger, sendingUri: 'here'}"), Map.of("deferred", true));
        db.add("plain", "after", send("{by: $trigger}"));

        runWith(Map.of("fuze.origin", "elsewhere"), "CREATE (:Parcel {name: 'a'})");

        assertThat(db.drain()).map(sent -> sent.get("by")).map(JsonNode::asText).containsExactly("plain");
        assertThat(db.value("MATCH (n:Parcel|Scan) RETURN collect(keys(n))").asList())
                .containsExactly(List.of("name"));
    }

    private void runWith(Map<String, Object> metadata, String query) {
        try (Session session = db.session()) {
            session.run(
                            query,
                            TransactionConfig.builder().withMetadata(metadata).build())
                    .consume();
        }
    }
}
