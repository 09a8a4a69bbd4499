package dev.fuze.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fuze.devstack.Neo4jServer;
import dev.fuze.testing.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;

/** A server with the plugin, as a user and the relay see it. */
enum Database {
    NEO4J_5(Servers::neo4j),
    NEO4J_2026(Servers::neo4j2026);

    static final String SEND_TX_DATA = send("$txData");

    private static final ObjectMapper JSON = new ObjectMapper();

    @SuppressWarnings("ImmutableEnumChecker")
    private final Supplier<Neo4jServer> server;

    Database(Supplier<Neo4jServer> server) {
        this.server = server;
    }

    static String send(String message) {
        return "CALL apoc.broker.send('kafka', " + message + ", {topic: 't'}) YIELD connectionName RETURN 1";
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode body(Record row) {
        return json(new String(row.get("body").asByteArray(), UTF_8));
    }

    Neo4jServer server() {
        return server.get();
    }

    Session session() {
        return Servers.driver(server()).session();
    }

    List<Record> run(String query) {
        return run(query, Map.of());
    }

    List<Record> run(String query, Map<String, Object> parameters) {
        try (Session session = session()) {
            return session.run(query, parameters).list();
        }
    }

    Value value(String query) {
        return run(query).getFirst().get(0);
    }

    List<Record> add(String name, String phase, String statement) {
        return add(name, phase, statement, Map.of());
    }

    List<Record> add(String name, String phase, String statement, Map<String, Object> config) {
        return run(
                "CALL fuze.trigger.add($name, $statement, {phase: $phase}, $config)",
                Map.of("name", name, "statement", statement, "phase", phase, "config", config));
    }

    /** Installs a deferred trigger that sends txData, with entities known by {@code sku}. */
    void capture() {
        add("capture", "after", SEND_TX_DATA, Map.of("uidKeys", List.of("sku"), "deferred", true));
    }

    List<Record> read(long after, long maxCount, long maxBytes, long waitMillis) {
        return run(
                "CALL fuze.outbox.read($after, $count, $bytes, $wait)",
                Map.of("after", after, "count", maxCount, "bytes", maxBytes, "wait", waitMillis));
    }

    List<Record> readAll() {
        return read(0, Long.MAX_VALUE, Long.MAX_VALUE, 0);
    }

    void acknowledge(long upTo) {
        run("CALL fuze.outbox.acknowledge($upTo)", Map.of("upTo", upTo));
    }

    /** Reads and acknowledges all that is in the outbox. */
    List<JsonNode> drain() {
        List<Record> rows = readAll();
        if (!rows.isEmpty()) {
            acknowledge(rows.getLast().get("sequence").asLong());
        }
        return rows.stream().map(Database::body).toList();
    }

    long outboxSize() {
        return value("CALL fuze.outbox.status() YIELD size").asLong();
    }

    /** Acknowledged entries are deleted a moment late if a user's statement has just touched the plugin's nodes. */
    void awaitEntryNodes(int count) {
        await().until(() -> {
            acknowledge(0);
            return value("MATCH (n:_FuzeOutbox) WHERE n._fuzeFeed IS NULL RETURN count(n)")
                            .asInt()
                    == count;
        });
    }

    /** Leaves no trigger, no entry and none of these tests' nodes. */
    void reset() {
        run("CALL fuze.trigger.removeAll()");
        run("MATCH (n:Parcel|Depot|Scan) DETACH DELETE n");
        acknowledge(Long.MAX_VALUE);
    }
}
