package dev.fuze.plugin;

import static dev.fuze.plugin.Database.body;
import static dev.fuze.plugin.Database.send;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;

class VolumeIT {

    private final Database db = Database.NEO4J_5;

    @BeforeEach
    @AfterEach
    void reset() {
        db.reset();
    }

    @Test
    void shouldStoreALargeTransactionInAFewBytesANode() {
        int nodes = 20_000;
        db.add("t", "after", send("{nodes: size(keys($txData.createdNodes))}"), Map.of("deferred", true));

        db.run("UNWIND range(1, $nodes) AS n CREATE (:Parcel {sku: n})", Map.of("nodes", nodes));

        byte[] stored = db.value(
                        "MATCH (n:_FuzeOutbox) WHERE n._fuzeFeed IS NULL RETURN n._fuzeContent ORDER BY n._fuzeSequence DESC LIMIT 1")
                .asByteArray();
        assertThat(stored).hasSizeBetween(nodes, 20 * nodes);
        assertThat(db.drain().getFirst().get("nodes").asInt()).isEqualTo(nodes);
    }

    @Test
    void shouldPageThroughABacklogThatGrowsMeanwhile() {
        List<Integer> received = new ArrayList<>();
        sendEach(0, 1500);
        takePage(received);
        sendEach(1500, 2500);

        IntStream.range(0, 3).forEach(_ -> takePage(received));

        assertThat(received).isEqualTo(IntStream.range(0, 2500).boxed().toList());
        assertThat(db.outboxSize()).isZero();
    }

    private void sendEach(int from, int to) {
        db.run(
                "UNWIND range($from, $to - 1) AS n CALL (n) { " + send("{n: n}")
                        + " AS sent } IN TRANSACTIONS OF 1 ROW RETURN count(*)",
                Map.of("from", from, "to", to));
    }

    private void takePage(List<Integer> received) {
        List<Record> rows = db.read(0, 700, Long.MAX_VALUE, 0);
        rows.forEach(row -> received.add(body(row).get("n").asInt()));
        db.acknowledge(rows.getLast().get("sequence").asLong());
    }
}
