package dev.fuze.plugin;

import static dev.fuze.plugin.Database.json;
import static dev.fuze.plugin.Database.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;

class SendIT extends OnEachVersion {

    @Test
    void shouldEchoItsArgumentsAndStoreCompactJson() {
        Map<String, Object> configuration = Map.of("queueName", "q", "amqpProperties", Map.of("priority", 3L));

        Record echo = db.run("CALL apoc.broker.send('rabbit', {a: [1, null, 'é']}, $to)", Map.of("to", configuration))
                .getFirst();

        Record row = db.readAll().getFirst();
        assertThat(echo.get("connectionName").asString()).isEqualTo("rabbit");
        assertThat(echo.get("message").get("a").size()).isEqualTo(3);
        assertThat(echo.get("configuration").asMap()).isEqualTo(configuration);
        assertThat(row.get("connection").asString()).isEqualTo("rabbit");
        assertThat(row.get("configuration").asMap()).isEqualTo(configuration);
        assertThat(row.get("body").asByteArray()).asString(UTF_8).isEqualTo("{\"a\":[1,null,\"é\"]}");
    }

    @Test
    void shouldSendOnlyWhatCommits() {
        db.capture();

        try (Session session = db.session()) {
            try (Transaction transaction = session.beginTransaction()) {
                transaction
                        .run("CREATE (:Parcel) WITH 1 AS one " + send("{n: 1}"))
                        .consume();
                transaction.rollback();
            }
            session.executeRead(transaction -> transaction.run(send("{n: 2}")).list());
            session.run("UNWIND [3, 4] AS n CALL (n) { " + send("{n: n}")
                            + " AS sent } IN TRANSACTIONS OF 1 ROW RETURN sent")
                    .consume();
        }

        assertThat(db.drain()).map(sent -> sent.get("n").asInt()).containsExactly(2, 3, 4);
    }

    @Test
    void shouldWriteEntitiesTemporalsAndPointsAsJson() {
        db.run("CREATE (:Parcel {due: date('2024-02-29'), _fuzeStamp: 1})-[:AT {bay: 1}]->(:Depot), (:Scan)");

        db.run("MATCH path = (p:Parcel)-[r]->(), (s:Scan) DELETE s WITH * "
                + send("{p: p, r: r, s: s, path: path, more: [point({x: 1, y: 2}), duration('PT1M'), 1.0 / 0]}"));

        JsonNode sent = db.drain().getFirst();
        assertThat(sent.get("p")).isEqualTo(json("""
                {"id": %s, "labels": ["Parcel"], "properties": {"due": "2024-02-29"}}""".formatted(sent.at("/r/start"))));
        assertThat(sent.at("/r/type").asText() + sent.at("/r/properties")).isEqualTo("AT{\"bay\":1}");
        db.run("MATCH (p:Parcel) " + send("p"));
        assertThat(db.drain()).containsExactly(sent.at("/p/properties"));
        assertThat(sent.at("/s/deleted").asBoolean()).isTrue();
        assertThat(sent.at("/path/nodes/0")).isEqualTo(sent.get("p"));
        assertThat(sent.at("/path/relationships/0")).isEqualTo(sent.get("r"));
        assertThat(sent.get("more")).isEqualTo(json("""
                [{"crs": "cartesian", "x": 1.0, "y": 2.0, "z": null}, "PT1M", "Infinity"]"""));
    }

    @Test
    void shouldRefuseAMessageWithNowhereToGo() {
        assertThatThrownBy(() -> db.run("CALL apoc.broker.send('kafka', {a: 1}, {topik: 't'})"))
                .hasMessageContainingAll("topic", "exchangeName", "queueName", "topik");
        assertThatThrownBy(() -> db.run("CALL apoc.broker.send('kafka', null, {topic: 't'})"))
                .hasMessageContaining("message of apoc.broker.send must be a map");
        assertThat(db.outboxSize()).isZero();
    }
}
