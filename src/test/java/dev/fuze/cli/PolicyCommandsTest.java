package dev.fuze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.testing.Api;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The policies here wait for a broker that no setting names. */
class PolicyCommandsTest {

    private static final String NAME = "east/a b+c?";

    @TempDir
    static Path folder;

    private static TestFuze fuze;

    /** Stands where the policies' database would, and hangs up. */
    private static ServerSocket database;

    @BeforeAll
    static void start() throws IOException {
        database = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        CompletableFuture.runAsync(PolicyCommandsTest::hangUp, Thread::startVirtualThread);
        fuze = new TestFuze(TestFuze.settings(folder.resolve("data")));
    }

    @AfterAll
    static void stop() throws IOException {
        fuze.close();
        database.close();
    }

    @Test
    void shouldTakeAPolicyThroughItsLife() throws IOException {
        Path file = Files.writeString(
                folder.resolve("life.yaml"), policy().replace("{{env:SECRET_OF_THE_TEST}}", "hunter2"));
        assertThat(fuze("policy", "save", file, "--name", NAME).ok()).contains("Saved " + NAME, "INACTIVE");
        assertThat(fuze("policy", "list").ok()).containsPattern("\\Q" + NAME + "\\E +distribution +STOPPED");

        assertThat(fuze("policy", "activate", NAME).ok())
                .contains("is ACTIVE", "fuze.connections.kafka.brokers is missing");
        Cli status = fuze("policy", "status", NAME, "--json");
        assertThat(status.exitCode()).isOne();
        assertThat(status.json().get("state").asText()).isEqualTo("WAITING");
        assertThat(fuze("export", NAME).ok()).contains("fuze-kafka:arrivals");

        String shown = fuze("policy", "show", NAME).ok();
        assertThat(shown).contains("*****").doesNotContain("hunter2");
        fuze("policy", "save", Files.writeString(folder.resolve("shown.json"), shown), "--name", NAME)
                .ok();

        fuze("policy", "deactivate", NAME).ok();
        assertThat(fuze("policy", "status", NAME).ok()).contains("INACTIVE");
        fuze("policy", "delete", NAME).ok();
        assertThat(fuze("policy", "show", NAME).error(1)).contains("there is no policy " + NAME);
    }

    @Test
    void shouldNotSaveAPolicyWhoseSecretIsMissing() throws IOException {
        Path file = Files.writeString(folder.resolve("secret.yaml"), policy());

        assertThat(fuze("policy", "save", file).error(1))
                .contains("secret.yaml: the variable SECRET_OF_THE_TEST is not set");
    }

    @Test
    void shouldTellFailuresApartByExitCode() {
        assertThat(Cli.run("policy", "lisst").error(2)).contains("Did you mean", "list");
        assertThat(fuze("policy", "show").error(2)).contains("POLICY", "fuze policy show --help");
        assertThat(fuze("quarantine", "replay").error(2)).contains("--all");
        assertThat(Cli.against(new Api(fuze.api().url(), "wrong"), "policy", "list")
                        .error(1))
                .contains("the token is wrong");
        assertThat(fuze("send", "kafka:orders", "x").error(1)).contains("fuze.connections.kafka.brokers is missing");
        assertThat(fuze("send", "orders", "x").error(1)).contains("kafka:TOPIC");
        assertThat(fuze("tail", "sqs:orders").error(1)).contains("--consume");
    }

    @Test
    void shouldNotIngestAFileThatIsNotWhatItsNameSays() throws IOException {
        Path array = Files.writeString(folder.resolve("array.json"), "[\n{}\n]");
        Path plain = Files.writeString(folder.resolve("plain.csv.gz"), "a,b");

        assertThat(fuze("ingest", array, "--query", "CREATE ()").error(1)).contains("a record on each line");
        assertThat(fuze("ingest", plain, "--query", "CREATE ()").error(1)).contains("cannot be unpacked");
    }

    @Test
    void shouldSayWhenNoFuzeAnswers() {
        Api stopped;
        try (var other = new TestFuze(TestFuze.settings(folder.resolve("other")))) {
            stopped = other.api();
        }

        assertThat(Cli.against(stopped, "policy", "list").error(3)).contains("no Fuze answers at " + stopped.url());
    }

    @Test
    void shouldDescribeEveryCommandAndOption() {
        assertDescribed(Main.commandLine());
    }

    private static void assertDescribed(picocli.CommandLine command) {
        var spec = command.getCommandSpec();
        assertThat(spec.usageMessage().description()).as(spec.qualifiedName()).isNotEmpty();
        assertThat(spec.args())
                .allSatisfy(argument -> assertThat(argument.description()).isNotEmpty());
        command.getSubcommands().values().forEach(PolicyCommandsTest::assertDescribed);
    }

    private static String policy() {
        return CheckCommandTest.FORWARD.replace("graph.invalid", "127.0.0.1:" + database.getLocalPort());
    }

    private static void hangUp() {
        try {
            while (true) {
                database.accept().close();
            }
        } catch (IOException _) {
            // The tests are over.
        }
    }

    private static Cli fuze(Object... arguments) {
        return Cli.against(fuze.api(), arguments);
    }
}
