package dev.fuze.testing;

import dev.fuze.devstack.Jit;
import dev.fuze.devstack.KafkaServer;
import dev.fuze.devstack.Neo4jServer;
import dev.fuze.devstack.RabbitMqServer;
import dev.fuze.devstack.S3Server;
import dev.fuze.devstack.Server;
import dev.fuze.devstack.SqsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.camel.util.FileUtil;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;

/**
 * The real servers that all tests in a JVM share. Each starts when it is first asked for, and again if a test left it
 * stopped. A test that freezes one must thaw it. The property {@code fuze.servers.jit=FULL} is for benchmarks.
 */
public final class Servers {
    public static final Path PLUGIN_JAR = Path.of(System.getProperty("fuze.plugin", "target/fuze-neo4j-plugin.jar"));

    private static final Jit JIT = Jit.valueOf(System.getProperty("fuze.servers.jit", "C1"));
    private static final Map<String, Server> SERVERS = new ConcurrentHashMap<>();
    private static final Map<Neo4jServer, Driver> DRIVERS = new ConcurrentHashMap<>();
    private static final Path ROOT = temporaryRoot();

    private Servers() {}

    /** Neo4j 5.26 with APOC Core and the plugin. */
    public static Neo4jServer neo4j() {
        return running("neo4j-1", dir -> Neo4jServer.v5(dir, JIT, PLUGIN_JAR));
    }

    /** Another server like {@link #neo4j()}. */
    public static Neo4jServer secondNeo4j() {
        return running("neo4j-2", dir -> Neo4jServer.v5(dir, JIT, PLUGIN_JAR));
    }

    /** Neo4j 5.26 with APOC Core alone. */
    public static Neo4jServer neo4jWithoutPlugin() {
        return running("neo4j-plain", dir -> Neo4jServer.v5(dir, JIT, null));
    }

    /** Neo4j 2026.08 with the plugin and no APOC. */
    public static Neo4jServer neo4j2026() {
        return running("neo4j-2026", dir -> Neo4jServer.v2026(dir, JIT, PLUGIN_JAR));
    }

    public static Neo4jServer neo4j35() {
        return running("neo4j-3.5", dir -> Neo4jServer.v35(dir, JIT));
    }

    public static KafkaServer kafka() {
        return running("kafka", dir -> new KafkaServer(dir, JIT));
    }

    public static RabbitMqServer rabbitmq() {
        return running("rabbitmq", RabbitMqServer::new);
    }

    /** Has the same keys as {@link #s3()}. */
    public static SqsServer sqs() {
        String secretKey = created("s3", Servers::newS3).secretKey();
        return running("sqs", dir -> new SqsServer(dir, JIT, secretKey));
    }

    public static S3Server s3() {
        return running("s3", Servers::newS3);
    }

    /** A shared driver, which tests must not close. It outlasts a restart of its server. */
    public static Driver driver(Neo4jServer server) {
        return DRIVERS.computeIfAbsent(
                server,
                _ -> GraphDatabase.driver(
                        server.boltUri(),
                        AuthTokens.basic(server.username(), server.password()),
                        Config.builder()
                                .withTelemetryDisabled(true)
                                .withConnectionLivenessCheckTimeout(500, TimeUnit.MILLISECONDS)
                                .build()));
    }

    private static S3Server newS3(Path dir) {
        return new S3Server(dir, JIT);
    }

    private static <S extends Server> S running(String name, Function<Path, S> factory) {
        S server = created(name, factory);
        server.start();
        return server;
    }

    @SuppressWarnings("unchecked") // Each name is only ever used with one type.
    private static <S extends Server> S created(String name, Function<Path, S> factory) {
        return (S) SERVERS.computeIfAbsent(name, _ -> factory.apply(ROOT.resolve(name)));
    }

    private static Path temporaryRoot() {
        try {
            Path root = Files.createTempDirectory("fuze-servers-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                SERVERS.values().forEach(Server::kill);
                FileUtil.removeDir(root.toFile());
            }));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
