package dev.fuze.devstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildProcessTest {
    @TempDir
    Path dir;

    /** A JVM that starts a child, freezes it and prints its pid. */
    static final class Parent {
        public static void main(String[] arguments) throws Exception {
            var child = shell("echo ready; exec sleep 60", Path.of(arguments[0]));
            child.awaitOutput("ready");
            child.signal("STOP");
            IO.println(child.pid());
            IO.readln();
        }
    }

    @Test
    void shouldEndAFrozenChildWhenItsJvmIsKilled() throws Exception {
        var classpath = List.of(Path.of("target/classes"), Path.of("target/test-classes"));
        var parent =
                Jit.C1.java(classpath, Parent.class.getName(), dir.toString()).start();
        var child = ProcessHandle.of(Long.parseLong(parent.inputReader().readLine()))
                .orElseThrow();

        parent.toHandle().destroyForcibly();

        // An orphan that nobody reaps stays listed, but has no command any more.
        await().until(() -> child.info().command().isEmpty());
    }

    @Test
    void shouldLetAFrozenChildShutDownCleanly() throws Exception {
        var child = shell("trap 'echo clean; exit' TERM; echo ready; while :; do sleep 0.1; done", dir);
        child.awaitOutput("ready");
        child.signal("STOP");

        child.stop();

        assertThat(dir.resolve("log")).content().contains("clean");
        assertThat(child.isAlive()).isFalse();
    }

    @Test
    void shouldReportAFailedStartWithItsOwnOutputOnly() throws Exception {
        Files.writeString(dir.resolve("log"), "ready, last time\n");
        var child = shell("echo disk is full; exit 3", dir);

        assertThatThrownBy(() -> child.awaitOutput("ready"))
                .hasMessageContainingAll("exited with status 3", "disk is full")
                .hasMessageNotContaining("last time");
    }

    private static ChildProcess shell(String script, Path dir) throws IOException {
        return new ChildProcess("shell", new ProcessBuilder("sh", "-c", script), dir.resolve("log"));
    }
}
