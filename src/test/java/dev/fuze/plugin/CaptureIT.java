package dev.fuze.plugin;

import static dev.fuze.plugin.Database.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CaptureIT extends OnEachVersion {

    @Test
    void shouldDescribeADetachDeletedNodeByItsOldState() {
        db.run("CREATE (:Parcel:Fragile {sku: 'p1', kg: 2})-[:AT {bay: 4}]->(:Depot {sku: 'd1'})");
        db.add("t", "after", Database.SEND_TX_DATA, Map.of("uidKey", "sku", "uidLabels", List.of("Fragile")));
        long link = db.value("MATCH (:Parcel)-[r:AT]->() RETURN id(r)").asLong();

        db.run("MATCH (p:Parcel) DETACH DELETE p");

        JsonNode txData = db.drain().getFirst();
        assertThat(txData.get("deletedNodes")).isEqualTo(json("""
                {"`Fragile`:`sku`:`p1`": {"action": "REMOVED"}}"""));
        assertThat(txData.at("/removedLabels/byUid/`Fragile`:`sku`:`p1`"))
                .map(JsonNode::asText)
                .containsExactlyInAnyOrder("Parcel", "Fragile");
        assertThat(txData.at("/removedNodeProperties/byLabel/Parcel/`Fragile`:`sku`:`p1`"))
                .map(change -> change.get("key").asText() + "=" + change.get("oldValue"))
                .containsExactlyInAnyOrder("sku=\"p1\"", "kg=2");
        assertThat(txData.get("deletedRelationships")).isEqualTo(json("""
                {"`AT`:``:`%d`": {"uidOfStartNode": "`Fragile`:`sku`:`p1`", "uidOfEndNode": "`Depot`:`sku`:`d1`",
                                  "type": "AT", "action": "REMOVED"}}""".formatted(link)));
        assertThat(txData.at("/removedRelationshipProperties/byKey/bay")).hasSize(1);
    }

    @Test
    void shouldNameAnUpdatedEntityAsItWasAndReportOnlyWhatChanged() {
        db.run("CREATE (:Parcel {sku: 7, kg: 2, note: 'x'})-[:AT {sku: 'a', bay: 1}]->(:Depot {sku: 'd1'})");
        db.capture();

        db.run("MATCH (p:Parcel)-[r]->() SET p.sku = 8, p.kg = 2, p:Scan, r.bay = 2 REMOVE p:Parcel, p.note");

        JsonNode txData = db.drain().getFirst();
        assertThat(txData.at("/assignedNodeProperties/byLabel")).isEqualTo(json("""
                {"Scan": {"`Parcel`:`sku`:`7`":
                  [{"key": "sku", "value": 8, "oldValue": 7, "type": "Long", "action": "ADDED"}]}}"""));
        assertThat(txData.at("/removedNodeProperties/byKey")).isEqualTo(json("{\"note\": [\"`Parcel`:`sku`:`7`\"]}"));
        assertThat(txData.at("/assignedRelationshipProperties/byUid")).isEqualTo(json("""
                {"`AT`:`sku`:`a`": {"uidOfStartNode": "`Parcel`:`sku`:`7`", "uidOfEndNode": "`Depot`:`sku`:`d1`",
                  "propertyChanges": [{"key": "bay", "value": 2, "oldValue": 1, "type": "Long", "action": "ADDED"}]}}"""));
    }

    @Test
    void shouldKeepOneUidThroughANodesLife() {
        db.capture();

        db.run("CREATE (:Scan:Parcel:Depot:Fragile {sku: 's'})");
        db.run("MATCH (n:Scan) SET n.kg = 1");
        db.run("MATCH (n:Scan) DELETE n");

        List<JsonNode> sent = db.drain();
        String uid = sent.get(0).get("createdNodes").fieldNames().next();
        assertThat(sent.get(1).at("/assignedNodeProperties/byKey/kg/0").asText())
                .isEqualTo(uid);
        assertThat(sent.get(2).get("deletedNodes").has(uid)).isTrue();
    }

    @Test
    void shouldGiveEveryValueItsTypeAndTheSameJsonWhenItIsOld() {
        db.capture();

        db.run("""
                CREATE (:Parcel {sku: 'v', big: 9007199254740993, real: 1.0, nan: 0.0 / 0.0, yes: true, text: 'é😀"',
                  bytes: $bytes, numbers: [0, 255, 128], reals: [0.5], flags: [false], words: ['a'],
                  day: date('2024-02-29'), clock: localtime('07:30'), zoned: time('07:30:01.000000009+01:00'),
                  local: localdatetime('2024-02-29T07:30'), instant: datetime('2024-02-29T07:30[Europe/Rome]'),
                  span: duration('P1Y2M3DT4H5.5S'), days: [date('2024-02-29')], spans: [duration('PT-0.5S')],
                  place: point({latitude: 41.9, longitude: 12.5}), corners: [point({x: 1, y: 2, z: 3})]})
                """, Map.of("bytes", new byte[] {0, -1, -128}));
        db.run("MATCH (p:Parcel) DELETE p");

        List<JsonNode> sent = db.drain();
        Map<String, JsonNode> values = new HashMap<>();
        JsonNode expected = json("""
                {"sku": ["String", "v"], "big": ["Long", 9007199254740993], "real": ["Double", 1.0],
                 "nan": ["Double", "NaN"], "yes": ["Boolean", true], "text": ["String", "é😀\\""],
                 "bytes": ["byte[]", "AP+A"], "numbers": ["Array.Long", [0, 255, 128]], "reals": ["double[]", [0.5]],
                 "flags": ["Array.Boolean", [false]], "words": ["Array.String", ["a"]],
                 "day": ["LocalDate", "2024-02-29"], "clock": ["LocalTime", "07:30"],
                 "zoned": ["OffsetTime", "07:30:01.000000009+01:00"], "local": ["LocalDateTime", "2024-02-29T07:30"],
                 "instant": ["ZonedDateTime", "2024-02-29T07:30+01:00[Europe/Rome]"],
                 "span": ["DurationValue", "P1Y2M3DT4H5.5S"], "days": ["Array.LocalDate", ["2024-02-29"]],
                 "spans": ["Array.DurationValue", ["PT-0.5S"]],
                 "place": ["PointValue", {"crs": "wgs-84", "latitude": 41.9, "longitude": 12.5, "height": null}],
                 "corners": ["Array.PointValue", [{"crs": "cartesian-3d", "x": 1.0, "y": 2.0, "z": 3.0}]]}""");
        sent.get(1)
                .at("/removedNodeProperties/byUid/`Parcel`:`sku`:`v`")
                .forEach(change -> values.put(change.get("key").asText(), change.get("oldValue")));
        assertThat(sent.get(0).at("/assignedNodeProperties/byUid/`Parcel`:`sku`:`v`"))
                .hasSize(expected.size())
                .allSatisfy(change -> {
                    String key = change.get("key").asText();
                    assertThat(List.of(change.get("type"), change.get("value"), values.get(key)))
                            .containsExactly(
                                    expected.at("/" + key + "/0"), expected.at("/" + key + "/1"), change.get("value"));
                });
    }

    @Test
    void shouldChainEachTransactionToItsPredecessorAcrossAcknowledgements() {
        String chain = Database.send("{id: $txData.transactionId, last: $lastTxId}");
        db.add("later", "after", chain, Map.of("deferred", true));
        db.add("now", "after", chain);
        db.run("CREATE (:Parcel)");
        long first = db.readAll().getFirst().get("sequence").asLong();
        db.acknowledge(first);

        db.run("CREATE (:Parcel)");

        long second = db.readAll().getFirst().get("sequence").asLong();
        JsonNode expected = json("{\"id\": %d, \"last\": %d}".formatted(second, first));
        assertThat(db.drain()).containsExactly(expected, expected);
    }

    @Test
    void shouldHideFuzesOwnNodesAndProperties() {
        db.run("CREATE (:Depot {sku: 'd'})");
        db.capture();
        db.add("keys", "before", Database.send("{keys: keys($assignedNodeProperties), nodes: size($createdNodes)}"));

        db.run("CREATE (:_FuzeTest {position: 1})");
        db.run("MATCH (d:Depot), (m:_FuzeTest) SET d._fuzeStamp = 1, m.position = 2 CREATE (d)-[:NOTED]->(m)");
        db.run("MATCH (m:_FuzeTest) DETACH DELETE m CREATE (:Parcel {sku: 'p', _fuzeStamp: 1})");

        List<JsonNode> sent = db.drain();
        assertThat(sent).hasSize(2).first().isEqualTo(json("{\"keys\": [\"sku\"], \"nodes\": 1}"));
        assertThat(sent.get(1).toString()).contains("`p`").doesNotContainIgnoringCase("_fuze", "NOTED", "position");
    }

    @Test
    void shouldLetAStatementReadTxDataAsAMap() {
        db.add(
                "t",
                "after",
                """
                UNWIND keys($txData.assignedNodeProperties.byLabel.Parcel) AS uid
                UNWIND $txData.assignedNodeProperties.byUid[uid] AS change
                WITH change WHERE change.key = 'kg' AND change.oldValue IS NULL
                """ + Database.send("change {.value, unit: $unit}"),
                Map.of("deferred", true, "params", Map.of("unit", "kg")));

        db.run("CREATE (:Parcel {kg: 3, sku: 'p'})");

        assertThat(db.drain()).containsExactly(json("{\"value\": 3, \"unit\": \"kg\"}"));
    }
}
