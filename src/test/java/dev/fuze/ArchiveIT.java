package dev.fuze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.testing.Api;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds and unpacks the archive, starts its demo, and then does as the documentation says. */
class ArchiveIT {

    private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\n(.*?)^```");
    private static final String STARTS_A_STACK = "(?m)^(\\./)?fuze (demo|dev|run|test|bench)\\b.*$";

    @TempDir
    static Path folder;

    private static Path home;
    private static Process demo;

    @BeforeAll
    static void startTheDemo() throws Exception {
        String version = Pattern.compile("<version>(.*?)<")
                .matcher(Files.readString(Path.of("pom.xml")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        run(Path.of(""), "MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn --batch-mode --quiet assembly:single@archive");
        Path place = Files.createDirectory(folder.resolve("any where"));
        run(Path.of(""), "tar -xzf target/fuze-" + version + ".tar.gz -C '" + place + "'");
        home = place.resolve("fuze-" + version);
        Files.createSymbolicLink(home.resolve("fuze"), Path.of("bin/fuze"));
        demo = shell(home, "exec bin/fuze demo --port " + freePort())
                .redirectOutput(folder.resolve("demo.log").toFile())
                .start();
        await().atMost(Duration.ofMinutes(10))
                .until(() -> !demo.isAlive() || demoOutput().contains("Fuze is ready"));
        assertThat(demo.isAlive()).as(demoOutput()).isTrue();
    }

    @AfterAll
    static void stopTheDemo() throws Exception {
        if (demo != null) {
            demo.destroy();
            assertThat(demo.waitFor(1, TimeUnit.MINUTES)).isTrue();
        }
    }

    @Test
    void shouldRunTheDemo() {
        await().atMost(Api.PATIENCE)
                .untilAsserted(() -> assertThat(demoOutput()).contains("large-orders -> ", "fragile-in-bulk -> "));
    }

    @Test
    void shouldBundleNothingOfNeo4jsServer() throws IOException {
        try (Stream<Path> jars = Files.list(home.resolve("lib"))) {
            assertThat(jars.map(jar -> jar.getFileName().toString()).filter(name -> name.startsWith("org.neo4j")))
                    .isNotEmpty()
                    .allMatch(name -> name.matches("org\\.neo4j\\.(driver\\.|bolt\\.|cypher-.*antlr).*"));
        }
    }

    @Test
    void shouldRunTheReadme() throws Exception {
        runCommandsOf("README.md");

        assertThat(run(home, "./fuze tail kafka:large-orders --from-start --timeout 30 | grep -m1 Ada || true"))
                .contains("900");
    }

    @Test
    void shouldRunTheTourOfTheCommandLine() throws Exception {
        assertThat(runCommandsOf("docs/cli.md"))
                .containsPattern("OK +plugin at")
                .contains("Ingested 2 records");
    }

    @Test
    void shouldRunTheIngestTutorial() throws Exception {
        assertThat(runCommandsOf("docs/ingest.md")).contains("[[1250]]");
    }

    @Test
    void shouldRunTheReplicationTutorial() throws Exception {
        Path elsewhere = Files.createDirectory(folder.resolve("replication"));
        Files.createSymbolicLink(elsewhere.resolve("fuze"), home.resolve("bin/fuze"));
        Process dev = shell(elsewhere, "exec ./fuze dev --databases 2 --with rabbitmq --port " + freePort())
                .redirectOutput(elsewhere.resolve("dev.log").toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(5))
                    .until(() -> !dev.isAlive() || Files.exists(elsewhere.resolve(".fuze/dev.json")));

            assertThat(runCommandsOf("docs/replication.md", elsewhere))
                    .contains("3 nodes and 1 relationship: 0 differences");
        } finally {
            dev.destroy();
            dev.waitFor();
        }
    }

    @Test
    void shouldFindFuzeThroughVariablesAndKeepItsTokenFromOthers() throws Exception {
        assertThat(run(home, """
                export FUZE_URL=$(jq -r .url .fuze/dev.json)
                FUZE_URL=$FUZE_URL/elsewhere ./fuze policy list || echo "exit $?"
                export FUZE_TOKEN=$(jq -r .token .fuze/dev.json)
                cd docs && ../fuze policy list""")).contains("needs a token", "exit 1", "default/large-orders");
    }

    private static String runCommandsOf(String page) throws Exception {
        return runCommandsOf(page, home);
    }

    private static String runCommandsOf(String page, Path directory) throws Exception {
        String script = SHELL_BLOCK
                .matcher(Files.readString(home.resolve(page)))
                .results()
                .map(block -> block.group(1).replaceAll(STARTS_A_STACK, ""))
                .collect(Collectors.joining());
        assertThat(script).isNotBlank();
        return run(directory, "curl() { command curl --fail-with-body \"$@\"; }\n" + script);
    }

    private static String run(Path directory, String script) throws Exception {
        Path log = Files.createTempFile(folder, "run", ".log");
        Process process = shell(directory, script).redirectOutput(log.toFile()).start();
        process.getOutputStream().close();
        boolean ended = process.waitFor(3, TimeUnit.MINUTES);
        process.descendants().forEach(ProcessHandle::destroy);
        assertThat(ended && process.exitValue() == 0)
                .as(script + "\n" + Files.readString(log))
                .isTrue();
        return Files.readString(log);
    }

    private static ProcessBuilder shell(Path directory, String script) {
        var shell = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", script)
                .directory(directory.toAbsolutePath().toFile())
                .redirectErrorStream(true);
        shell.environment().keySet().removeIf(name -> name.startsWith("FUZE_"));
        shell.environment().put("FUZE_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        return shell;
    }

    private static String demoOutput() throws IOException {
        return Files.readString(folder.resolve("demo.log"));
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
