package dev.fuze.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.devstack.MavenJars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code camel run routes.yaml --dep=dev.fuze:fuze:...}, in real Camel JBang. It has a home of its own, whose Maven
 * repository holds the jar that was just built and takes the rest from the user's.
 */
public final class CamelJBang implements AutoCloseable {

    private static final String VERSION = "0.1.0";
    private static final Pattern STARTED = Pattern.compile("Apache Camel .* started in");

    private final List<Path> links = new ArrayList<>();
    private final Path log;
    private final Process process;

    public CamelJBang(Path folder, String yaml, Properties settings) throws IOException {
        Path home = Files.createDirectories(folder.resolve("jbang"));
        Path installed = Files.createDirectories(home.resolve(".m2/repository/dev/fuze/fuze/" + VERSION));
        Files.copy(Path.of("target/fuze.jar"), installed.resolve("fuze-" + VERSION + ".jar"));
        Files.copy(Path.of("pom.xml"), installed.resolve("fuze-" + VERSION + ".pom"));
        linkUsersRepository(home.resolve(".m2"));
        Files.writeString(home.resolve("routes.yaml"), yaml);
        try (var out = Files.newBufferedWriter(home.resolve("application.properties"))) {
            settings.store(out, null);
        }
        // The jbang launcher only finds these jars and calls this method.
        Files.writeString(home.resolve("Camel.java"), """
                void main(String[] arguments) { org.apache.camel.dsl.jbang.core.commands.CamelJBangMain.run(arguments); }""");
        String classpath = MavenJars.resolve("org.apache.camel:camel-jbang-core:4.17.0").stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));

        log = home.resolve("output.log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.home=" + home,
                        "-cp",
                        classpath,
                        "Camel.java",
                        "run",
                        "routes.yaml",
                        "application.properties",
                        "--dep=dev.fuze:fuze:" + VERSION,
                        "--maven-apache-snapshot-enabled=false",
                        "--max-seconds=600",
                        "--logging-color=false")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        await().atMost(Duration.ofMinutes(5))
                .until(() -> !process.isAlive() || STARTED.matcher(output()).find());
        assertThat(output()).containsPattern(STARTED);
    }

    public String output() throws IOException {
        return Files.readString(log);
    }

    private void linkUsersRepository(Path m2) throws IOException {
        Path users = Path.of(System.getProperty("user.home"), ".m2");
        if (Files.exists(users.resolve("settings.xml"))) {
            links.add(Files.createSymbolicLink(m2.resolve("settings.xml"), users.resolve("settings.xml")));
        }
        try (Stream<Path> groups = Files.list(Files.createDirectories(users.resolve("repository")))) {
            for (Path group : groups.filter(path -> !path.endsWith("dev")).toList()) {
                links.add(Files.createSymbolicLink(m2.resolve("repository").resolve(group.getFileName()), group));
            }
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        for (Path link : links) {
            Files.delete(link);
        }
    }
}
