package dev.fuze.devstack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * A server in its own process on loopback ports. Its data, ports and secrets are kept in its directory, so it comes
 * back the same after a stop or a kill. The server is named after that directory.
 */
public abstract sealed class Server permits AwsServer, KafkaServer, Neo4jServer, RabbitMqServer {
    final Path dir;
    final Remembered remembered;

    // In order of launch: helpers first, then the server itself.
    private final List<ChildProcess> processes = new ArrayList<>();
    private boolean closed;

    // Not the server's own monitor, which stop() must be able to take while a start is waiting.
    private final Object starting = new Object();

    Server(Path dir) {
        this.dir = dir.toAbsolutePath().normalize();
        try {
            Files.createDirectories(this.dir);
            Files.setPosixFilePermissions(this.dir, PosixFilePermissions.fromString("rwx------"));
        } catch (IOException e) {
            throw new DevStackException("Cannot create " + dir, e);
        }
        remembered = new Remembered(this.dir);
    }

    /** Writes the configuration, launches the server and waits until it is ready. */
    abstract void boot() throws IOException, InterruptedException;

    /** Blocks until the server is ready. Does nothing to one that is running. */
    public final void start() {
        synchronized (starting) {
            if (!isRunning()) {
                startAfresh();
            }
        }
    }

    private void startAfresh() {
        kill();
        remembered.requireFreePorts(name());
        boolean ready = false;
        try {
            boot();
            ready = true;
        } catch (IOException e) {
            throw new DevStackException("Cannot start " + name(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DevStackException("The start of " + name() + " was cut short", e);
        } finally {
            if (!ready) {
                kill();
            }
        }
    }

    /** Shuts the server down cleanly, frozen or not, and kills it if that takes over 30 seconds. */
    public final synchronized void stop() {
        processes.reversed().forEach(ChildProcess::stop);
        processes.clear();
    }

    /** Sends SIGKILL and waits until the process has gone. */
    public final synchronized void kill() {
        processes.reversed().forEach(ChildProcess::kill);
        processes.clear();
    }

    /** Sends SIGSTOP: connections stay open and nothing answers. */
    public final void freeze() {
        process().signal("STOP");
    }

    public final void thaw() {
        process().signal("CONT");
    }

    /** Stops it for good, even while it starts. Not AutoCloseable: JUnit would close a shared one. */
    public final synchronized void close() {
        closed = true;
        stop();
    }

    public final long pid() {
        return process().pid();
    }

    public final synchronized boolean isRunning() {
        return !processes.isEmpty() && processes.getLast().isAlive();
    }

    public final String name() {
        return dir.getFileName().toString();
    }

    /** Everything that the server has printed, over all its starts. */
    public final Path log() {
        return dir.resolve("server.log");
    }

    final synchronized ChildProcess launch(ProcessBuilder builder) throws IOException {
        if (closed) {
            throw new DevStackException(name() + " has been shut down");
        }
        processes.add(new ChildProcess(name(), builder.directory(dir.toFile()), log()));
        return processes.getLast();
    }

    private synchronized ChildProcess process() {
        if (processes.isEmpty()) {
            throw new DevStackException(name() + " is not running");
        }
        return processes.getLast();
    }
}
