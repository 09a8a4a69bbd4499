package dev.fuze.devstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fuze.devstack.DevStack.Options;
import dev.fuze.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevStackIT {
    @TempDir
    Path temp;

    @Test
    void shouldComeBackWithTheSameDataPortsAndSecrets() throws Exception {
        Path dir = temp.resolve("my stack");
        var extras = Set.of("rabbitmq", "sqs");
        String settings;
        List<ProcessHandle> processes;
        try (var stack = DevStack.start(new Options(dir, Ports.pick(), 1, extras, Servers.PLUGIN_JAR))) {
            Path properties = stack.writeProperties();
            settings = withoutComments(properties);
            JsonNode pids =
                    new ObjectMapper().readTree(stack.announce().toFile()).get("pids");
            assertThat(pids.fieldNames()).toIterable().containsExactly("neo4j-1", "kafka", "rabbitmq", "sqs", "s3");
            for (Path file : List.of(properties, dir.resolve("dev.json"))) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
            }
            new StackClient(properties).writeEverywhere("kept");
            processes = pids.valueStream()
                    .map(pid -> ProcessHandle.of(pid.asLong()).orElseThrow())
                    .toList();
            ProcessHandle.of(pids.get("sqs").asLong()).orElseThrow().destroyForcibly();
        }
        assertThat(processes).noneMatch(ProcessHandle::isAlive);
        assertThat(dir.resolve("dev.json")).doesNotExist();

        try (var stack = DevStack.start(new Options(dir, null, 1, extras, Servers.PLUGIN_JAR))) {
            Path properties = stack.writeProperties();
            assertThat(withoutComments(properties)).isEqualTo(settings);
            assertThat(new StackClient(properties).readEverywhere()).hasSize(5).containsOnly("kept");
        }
    }

    @Test
    void shouldStopEverythingWhenClosedDuringTheStart() {
        var stack = new DevStack(new Options(temp, Ports.pick(), 1, Set.of(), Servers.PLUGIN_JAR));
        var before = ProcessHandle.current().children().toList();
        var start = CompletableFuture.runAsync(stack::start, Thread::startVirtualThread);
        await().atMost(Duration.ofMinutes(5)).until(() -> Files.exists(temp.resolve("neo4j-1/server.log")));

        stack.close();

        assertThatThrownBy(start::join).hasCauseInstanceOf(DevStackException.class);
        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    }

    private static String withoutComments(Path properties) throws IOException {
        return Files.readString(properties).replaceAll("(?m)^#.*", "");
    }
}
