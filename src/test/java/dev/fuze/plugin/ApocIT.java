package dev.fuze.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApocIT {

    private final Database db = Database.NEO4J_5;

    @BeforeEach
    @AfterEach
    void reset() {
        db.run("CALL apoc.trigger.removeAll()");
        db.reset();
    }

    @Test
    void shouldCaptureWhatApocsTriggersWrite() {
        db.capture();
        db.run("CALL apoc.trigger.add('name', 'UNWIND $createdNodes AS n SET n.sku = \"apoc\"', {phase: 'before'})");

        db.run("CREATE (:Parcel)");

        assertThat(db.drain()
                        .getFirst()
                        .at("/assignedNodeProperties/byKey/sku/0")
                        .asText())
                .isEqualTo("`Parcel`:`sku`:`apoc`");
    }

    @Test
    void shouldNotLoopWithApocsAfterTriggers() {
        db.add("ours", "after", "CREATE (:Depot)");
        db.run("CALL apoc.trigger.add('theirs', 'CREATE (:Scan)', {phase: 'after'})");

        db.run("CREATE (:Parcel)");

        assertThat(db.value("MATCH (n:Scan|Depot) RETURN count(n)").asInt()).isEqualTo(3);
    }
}
