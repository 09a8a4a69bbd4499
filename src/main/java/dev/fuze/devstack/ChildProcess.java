package dev.fuze.devstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that writes to a log file and cannot outlive this JVM. */
final class ChildProcess {
    /*
     * The shell leaves a watchdog behind and then becomes the command, so the pid is the server's own. The watchdog
     * waits on a pipe from this JVM, which closes however the JVM ends, and its SIGKILL also ends a frozen server.
     * Ctrl-C is ignored because it reaches the whole process group, and Fuze must drain before its servers stop.
     */
    private static final String WATCHDOG = """
            trap '' INT
            exec 3<&0
            (trap '' HUP TERM; read -r _ <&3; kill -KILL $$) >/dev/null 2>&1 &
            exec "$@" </dev/null 3<&-
            """;

    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration POLL = Duration.ofMillis(50);
    private static final int STOP_SECONDS = 30;
    private static final int TAIL_LINES = 30;

    private final String name;
    private final Path log;
    private final long logStart;
    private final Process process;

    ChildProcess(String name, ProcessBuilder builder, Path log) throws IOException {
        this.name = name;
        this.log = log;
        logStart = Files.exists(log) ? Files.size(log) : 0;
        var command = new ArrayList<>(List.of("/bin/sh", "-c", WATCHDOG, name));
        command.addAll(builder.command());
        process = builder.command(command)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
    }

    void awaitOutput(String text) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!output().contains(text)) {
            if (process.waitFor(POLL)) {
                throw failure("exited with status " + process.exitValue());
            }
            if (Instant.now().isAfter(deadline)) {
                throw failure("was not ready after " + START_LIMIT.toMinutes() + " minutes");
            }
        }
    }

    void awaitSuccess() throws IOException, InterruptedException {
        if (!process.waitFor(START_LIMIT) || process.exitValue() != 0) {
            throw failure("could not be set up");
        }
    }

    void stop() {
        // Process.destroy() would also close the watchdog's pipe.
        if (process.toHandle().destroy()) {
            signal("CONT");
        }
        process.onExit()
                .completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS)
                .join();
        kill();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    void signal(String signal) {
        try {
            new ProcessBuilder("/bin/sh", "-c", "kill -" + signal + " " + pid())
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new DevStackException("Cannot send SIG" + signal + " to " + name, e);
        }
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    private String output() throws IOException {
        try (var in = Files.newInputStream(log)) {
            in.skipNBytes(logStart);
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private DevStackException failure(String what) throws IOException {
        var lines = output().lines().toList();
        var tail = lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size());
        return new DevStackException("%s %s. The end of %s:%n%s".formatted(name, what, log, String.join("\n", tail)));
    }
}
