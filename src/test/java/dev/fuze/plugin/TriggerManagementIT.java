package dev.fuze.plugin;

import static dev.fuze.plugin.Database.SEND_TX_DATA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;
import org.neo4j.driver.Values;

class TriggerManagementIT extends OnEachVersion {

    @Test
    void shouldListDefinitionsAsGivenInRunningOrder() {
        Map<String, Object> params =
                Map.of("from", LocalDate.EPOCH, "at", Values.point(7203, 1, 2).asPoint());
        Map<String, Object> config = Map.of("owner", "policy", "order", -1L, "params", params);
        db.add("b", "before", "RETURN 1");
        db.add("a", "before", "RETURN 1");
        db.add("c", "after", "RETURN $from", config);

        List<Record> listed = db.run("CALL fuze.trigger.list()");

        assertThat(listed).map(row -> row.get("name").asString()).containsExactly("c", "b", "a");
        assertThat(listed.getFirst().keys())
                .containsExactly("name", "query", "selector", "config", "installed", "paused");
        assertThat(listed.getFirst().values())
                .map(value -> value.asObject())
                .containsExactly("c", "RETURN $from", Map.of("phase", "after"), config, true, false);
    }

    @Test
    void shouldStayPausedWhenAddedAgainUnchanged() {
        db.capture();
        db.run("CALL fuze.trigger.pause('capture')");

        db.capture();
        db.run("CREATE (:Parcel {sku: 'missed'})");
        db.run("CALL fuze.trigger.resume('capture')");
        db.run("CREATE (:Parcel {sku: 'seen'})");

        assertThat(db.drain()).singleElement().asString().contains("seen");
    }

    @Test
    void shouldDeliverWhatATriggerCapturedBeforeItWasReplacedOrRemoved() {
        db.add("t", "after", Database.send("{version: 1}"), Map.of("deferred", true));
        db.run("CREATE (:Parcel)");

        List<Record> replaced = db.add("t", "after", Database.send("{version: 2}"), Map.of("deferred", true));
        db.run("CREATE (:Parcel)");
        db.run("CALL fuze.trigger.remove('t')");
        db.run("CREATE (:Parcel)");

        assertThat(replaced).map(row -> row.get("installed").asBoolean()).containsExactly(false, true);
        assertThat(db.drain()).map(sent -> sent.get("version").asInt()).containsExactly(1, 2);
        assertThat(db.value("CALL fuze.trigger.remove('t') YIELD query").isNull())
                .isTrue();
    }

    @Test
    void shouldRefuseABadDefinitionAndNameTheCause() {
        assertRefused("before", "UNWIND $createdNodes AS n SETT n.x = 1", Map.of(), "SETT");
        assertRefused("before", "UNWIND $createdNode AS n SET n.x = 1", Map.of(), "createdNode");
        assertRefused("before", SEND_TX_DATA, Map.of(), "txData");
        assertRefused("after", "CALL no.such.thing()", Map.of(), "no.such.thing");
        assertRefused("after", "CREATE INDEX FOR (p:Parcel) ON (p.sku)", Map.of(), "schema");
        assertRefused("during", "RETURN 1", Map.of(), "during");
        assertRefused("after", "RETURN 1", Map.of("uidkeys", List.of("sku")), "uidkeys");
        assertRefused("after", "RETURN 1", Map.of("uidKeys", List.of(1)), "uidKeys");
        assertRefused("after", "RETURN 1", Map.of("order", "first"), "order");
        assertThatThrownBy(() -> db.run("CALL fuze.trigger.pause('t')")).hasMessageContaining("no trigger 't'");
    }

    private void assertRefused(String phase, String statement, Map<String, Object> config, String cause) {
        assertThatThrownBy(() -> db.add("t", phase, statement, config)).hasMessageContaining(cause);
    }
}
