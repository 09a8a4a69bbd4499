package dev.fuze.devstack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.devstack.DevStack.Options;
import dev.fuze.testing.Servers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevStackTest {
    @TempDir
    Path dir;

    @Test
    void shouldRefuseASecondStackInTheSameDirectory() throws IOException {
        try (var _ = new DevStack(options(Ports.pick()))) {
            Path announcement = Files.createFile(dir.resolve("dev.json"));

            assertThatThrownBy(() -> new DevStack(options(null))).hasMessageContaining("Another fuze dev is using");
            assertThat(announcement).exists();
        }
    }

    @Test
    void shouldRemoveAStaleAnnouncement() throws IOException {
        Path stale = Files.createFile(dir.resolve("dev.json"));

        try (var _ = new DevStack(options(Ports.pick()))) {
            assertThat(stale).doesNotExist();
        }
    }

    @Test
    void shouldNameARememberedPortThatIsTaken() throws IOException {
        int port = Ports.pick();
        new DevStack(options(port)).close();

        try (var _ = new ServerSocket(port, 1, InetAddress.ofLiteral(Ports.HOST))) {
            assertThatThrownBy(() -> new DevStack(options(null)))
                    .hasMessageContainingAll("Fuze needs port " + port, "remembered.properties");
        }
    }

    @Test
    void shouldNotHandOutAPortTwiceBeforeItsServerListens() {
        int port = Ports.pick();

        assertThat(Ports.pick(port)).isNotEqualTo(port);
    }

    @Test
    void shouldNameAnUnknownServer() {
        assertThatThrownBy(() -> new Options(dir, null, 1, Set.of("rabbit"), Servers.PLUGIN_JAR))
                .hasMessageContainingAll("'rabbit'", "rabbitmq");
    }

    @Test
    void shouldRefuseStateFromAnotherVersion() throws IOException {
        Files.writeString(dir.resolve("remembered.properties"), "version=2");

        assertThatThrownBy(() -> new DevStack(options(null))).hasMessageContaining("another version");
    }

    private Options options(Integer port) {
        return new Options(dir, port, 1, Set.of(), Servers.PLUGIN_JAR);
    }
}
