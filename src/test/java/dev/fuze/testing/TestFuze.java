package dev.fuze.testing;

import dev.fuze.api.FuzeServer;
import dev.fuze.devstack.Neo4jServer;
import dev.fuze.pipeline.Settings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;

/** A Fuze inside the test's JVM, with a store of its own, on the shared servers that it is given. */
public final class TestFuze implements AutoCloseable {

    private final Properties properties;
    private FuzeServer server;

    public TestFuze(Properties properties) {
        this.properties = properties;
        this.server = start();
    }

    /** Settings for a free port, a store in this folder, and these brokers. */
    public static Properties settings(Path data, TestBroker... brokers) {
        var properties = new Properties();
        properties.setProperty("fuze.port", "0");
        properties.setProperty("fuze.data", data.toString());
        Arrays.stream(brokers).map(TestBroker::properties).forEach(properties::putAll);
        return properties;
    }

    /** As above, with a default database. */
    public static Properties settings(Path data, Neo4jServer database, TestBroker... brokers) {
        Properties properties = settings(data, brokers);
        credentials(database).forEach((field, value) -> properties.setProperty("fuze.neo4j." + field, value));
        return properties;
    }

    public static Map<String, String> credentials(Neo4jServer database) {
        return Map.of("uri", database.boltUri(), "username", database.username(), "password", database.password());
    }

    public Api api() {
        return new Api(server.url(), server.token());
    }

    /** Stops cleanly and starts again on the same store, with any changes made to the settings meanwhile. */
    public void restart() {
        server.close();
        server = start();
    }

    /** Leaves no trigger or consumer behind on the shared servers. */
    public void deleteAllPolicies() {
        api().get("forwardingStatus")
                .ok()
                .get("policies")
                .valueStream()
                .map(report -> report.get("policy").asText())
                .filter(policy -> policy.startsWith("default/"))
                .forEach(policy -> api().delete(policy.substring("default/".length())));
    }

    @Override
    public void close() {
        try {
            deleteAllPolicies();
        } finally {
            server.close();
        }
    }

    private FuzeServer start() {
        return FuzeServer.start(new Settings(properties, Map.of()));
    }
}
