package dev.fuze.devstack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The servers behind {@code fuze dev}, and the files that tell Fuze and its user where they are. */
public final class DevStack implements AutoCloseable {
    private static final int USUAL_PORT = 8080;
    private static final int MAX_DATABASES = 8;
    private static final List<String> EXTRAS = List.of("rabbitmq", "sqs");

    /**
     * What to start.
     *
     * @param dir holds all data, ports and secrets
     * @param port Fuze's own port; if null, the one used last time, or else 8080, or else any free one
     * @param databases how many Neo4j servers
     * @param with the extra servers: {@code rabbitmq}, and {@code sqs}, which includes S3
     * @param pluginJar Fuze's Neo4j plugin
     */
    public record Options(Path dir, @Nullable Integer port, int databases, Set<String> with, Path pluginJar) {
        public Options {
            dir = dir.toAbsolutePath().normalize();
            with = Set.copyOf(with);
            if (port != null && !Ports.isValid(port)) {
                throw new DevStackException("The port must be from 1 to 65535, not " + port);
            }
            if (databases < 1 || databases > MAX_DATABASES) {
                throw new DevStackException(
                        "The number of databases must be from 1 to " + MAX_DATABASES + ", not " + databases);
            }
            for (String extra : with) {
                if (!EXTRAS.contains(extra)) {
                    throw new DevStackException("There is no server called '" + extra + "'. Choose from " + EXTRAS);
                }
            }
        }
    }

    private final Path dir;
    private final DirectoryLock lock;
    private final List<Server> servers = new ArrayList<>();
    private final Directions directions;
    private boolean closed;

    /**
     * Takes the directory and checks Fuze's port, but starts nothing: a shutdown hook can be given the stack before
     * {@link #start()} is called.
     */
    public DevStack(Options options) {
        dir = options.dir();
        lock = new DirectoryLock(dir);
        try {
            withdraw();
            var remembered = new Remembered(dir);
            int port = choosePort(remembered, options.port());
            addServers(options);
            directions = new Directions(dir.resolve("fuze"), port, remembered.secret("token"), servers);
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    public static DevStack start(Options options) {
        return new DevStack(options).start();
    }

    /** Starts all servers side by side and waits for them. The first failure closes the stack. */
    public DevStack start() {
        var starts = servers.stream()
                .map(server -> CompletableFuture.runAsync(server::start, Thread::startVirtualThread))
                .collect(Collectors.toCollection(ArrayList::new));
        try {
            while (!starts.isEmpty()) {
                CompletableFuture.anyOf(starts.toArray(CompletableFuture<?>[]::new))
                        .join();
                starts.removeIf(start -> start.state() == Future.State.SUCCESS);
            }
            return this;
        } catch (CompletionException e) {
            close();
            throw e.getCause() instanceof DevStackException failure ? failure : e;
        }
    }

    /** Writes {@code fuze.properties}, the configuration of a Fuze on these servers. */
    public Path writeProperties() {
        return PrivateFiles.write(dir.resolve("fuze.properties"), directions.properties());
    }

    /** Writes {@code dev.json}, whose presence says that everything is ready. */
    public synchronized Path announce() {
        if (closed) {
            throw new DevStackException("The servers in " + dir + " have been shut down");
        }
        return PrivateFiles.write(announcement(), directions.json());
    }

    /** Stops every server. Any thread may call this at any time, more than once. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (lock;
                var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            servers.forEach(server -> threads.execute(server::close));
            withdraw();
        }
    }

    private static int choosePort(Remembered remembered, @Nullable Integer given) {
        if (given != null) {
            if (!Ports.isFree(given)) {
                throw new DevStackException("Port " + given + " is in use. Choose another with --port");
            }
            remembered.changePort("fuze", given);
        }
        int port = remembered.port("fuze", () -> Ports.pick(USUAL_PORT));
        remembered.requireFreePorts("Fuze");
        return port;
    }

    private void addServers(Options options) {
        IntStream.rangeClosed(1, options.databases())
                .mapToObj(number -> Neo4jServer.v5(dir.resolve("neo4j-" + number), Jit.FULL, options.pluginJar()))
                .forEach(servers::add);
        servers.add(new KafkaServer(dir.resolve("kafka"), Jit.FULL));
        if (options.with().contains("rabbitmq")) {
            servers.add(new RabbitMqServer(dir.resolve("rabbitmq")));
        }
        if (options.with().contains("sqs")) {
            var s3 = new S3Server(dir.resolve("s3"), Jit.FULL);
            servers.add(new SqsServer(dir.resolve("sqs"), Jit.FULL, s3.secretKey()));
            servers.add(s3);
        }
    }

    private Path announcement() {
        return dir.resolve("dev.json");
    }

    private void withdraw() {
        try {
            Files.deleteIfExists(announcement());
        } catch (IOException e) {
            throw new DevStackException("Cannot remove " + announcement(), e);
        }
    }
}
