package dev.fuze.change;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TxDataTest {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final UidScheme SCHEME = new UidScheme(List.of("sku", "code"), List.of("B"));

    @Test
    void shouldHaveEveryKeyAndViewEvenWhenEmpty() throws JsonProcessingException {
        NodeChange start = created(1, List.of("A", "B"), new PropertyChange("sku", null, "a"));
        NodeChange end = new NodeChange(2, Effect.UNCHANGED, List.of(), List.of(), List.of(), Map.of());
        RelationshipChange link = new RelationshipChange(
                3, Effect.CREATED, "R", 1, 2, List.of(new PropertyChange("n", null, 1.5)), Map.of());

        assertThat(txData(List.of(start, end), List.of(link))).isEqualTo(JSON.readTree("""
                {"transactionId": 9, "commitTime": 5,
                 "createdNodes": {"%1$s": {"action": "ADDED"}}, "deletedNodes": {},
                 "createdRelationships": {"%2$s": {%3$s, "type": "R", "action": "ADDED"}}, "deletedRelationships": {},
                 "assignedLabels": {
                   "byLabel": {"A": [{"nodeUid": "%1$s", "action": "ADDED"}], "B": [{"nodeUid": "%1$s", "action": "ADDED"}]},
                   "byUid": {"%1$s": ["A", "B"]}},
                 "removedLabels": {"byLabel": {}, "byUid": {}},
                 "assignedNodeProperties": {
                   "byLabel": {"A": {"%1$s": %4$s}, "B": {"%1$s": %4$s}}, "byKey": {"sku": ["%1$s"]}, "byUid": {"%1$s": %4$s}},
                 "removedNodeProperties": {"byLabel": {}, "byKey": {}, "byUid": {}},
                 "assignedRelationshipProperties": {
                   "byType": {"R": {"%2$s": %5$s}}, "byKey": {"n": ["%2$s"]}, "byUid": {"%2$s": {%3$s, "propertyChanges": %5$s}}},
                 "removedRelationshipProperties": {"byType": {}, "byKey": {}, "byUid": {}}}
                """.formatted(
                        "`B`:`sku`:`a`",
                        "`R`:``:`3`",
                        "\"uidOfStartNode\": \"`B`:`sku`:`a`\", \"uidOfEndNode\": \"``:``:`2`\"",
                        added("sku", "\"a\"", "String"),
                        added("n", "1.5", "Double"))));
    }

    @Test
    void shouldMergeEntitiesThatShareAUid() throws JsonProcessingException {
        PropertyChange sku = new PropertyChange("sku", null, 1L);

        JsonNode txData = txData(List.of(created(1, List.of(), sku), created(2, List.of(), sku)), List.of());

        assertThat(txData.get("createdNodes")).hasSize(1);
        assertThat(txData.at("/assignedNodeProperties/byUid/``:`sku`:`1`")).hasSize(2);
        assertThat(txData.at("/assignedNodeProperties/byLabel")).isEmpty();
    }

    @Test
    void shouldNotNameAnUpdatedNodeByALabelOrKeyThatItJustGained() {
        List<PropertyChange> gained = List.of(new PropertyChange("sku", null, "new"));

        String uid = SCHEME.uid(
                new NodeChange(1, Effect.UPDATED, List.of("A"), List.of("A", "B"), gained, Map.of("code", "c")));

        assertThat(uid).isEqualTo("`A`:`code`:`c`");
    }

    @Test
    void shouldPrintDurationsAsCypherDoes() {
        assertThat(List.of(
                        new CalendarDuration(0, 0, 0, 0),
                        new CalendarDuration(-14, 0, 0, 0),
                        new CalendarDuration(0, 1, 90_000, 0),
                        new CalendarDuration(0, 0, -61, 500_000_000)))
                .map(JsonValues::of)
                .containsExactly("PT0S", "P-1Y-2M", "P1DT25H", "PT-1M-0.5S");
    }

    private static String added(String key, String value, String type) {
        return """
                [{"key": "%s", "value": %s, "oldValue": null, "type": "%s", "action": "ADDED"}]""".formatted(key, value, type);
    }

    private static NodeChange created(long id, List<String> labels, PropertyChange property) {
        return new NodeChange(id, Effect.CREATED, List.of(), labels, List.of(property), Map.of());
    }

    private static JsonNode txData(List<NodeChange> nodes, List<RelationshipChange> links)
            throws JsonProcessingException {
        return JSON.readTree(JSON.writeValueAsString(TxData.of(new Change(5, Map.of(), nodes, links), SCHEME, 9)));
    }
}
