package dev.fuze;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the script in an empty checkout, with a Java that prints its arguments and a Maven that only makes files. */
class FuzeScriptTest {
    @TempDir
    Path temp;

    private Path checkout;

    @BeforeEach
    void createCheckout() throws IOException {
        checkout = temp.toRealPath().resolve("my checkout");
        Files.createDirectories(checkout.resolve("src/main/archive"));
        Files.copy(Path.of("src/main/archive/launch.bash"), checkout.resolve("src/main/archive/launch.bash"));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.copy(Path.of("fuze"), checkout.resolve("fuze"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(temp.resolve("link"), checkout.resolve("fuze"));
        installJava("25.0.1");
        install("mvn", "cd target && touch -t 200001010000 fuze.jar fuze-neo4j-plugin.jar && touch runtime.classpath");
    }

    @Test
    void shouldPassArgumentsWholeThroughASymbolicLink() throws Exception {
        assertThat(fuze(0, "run", "--config", "a b"))
                .contains("-Dfuze.home=" + checkout, "-Dfuze.plugin=" + checkout + "/target/fuze-neo4j-plugin.jar")
                .endsWith("-Xmx1g", "-Dpattern=*", "dev.fuze.cli.Main", "run", "--config", "a b");
    }

    @Test
    void shouldBuildOnlyWhenASourceIsNewer() throws Exception {
        assertThat(fuze(0)).contains("Building Fuze...");
        assertThat(fuze(0)).doesNotContain("Building Fuze...");

        Path source = Files.createFile(checkout.resolve("src/main/New.java"));
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));

        assertThat(fuze(0)).contains("Building Fuze...");
    }

    @Test
    void shouldRunNothingAfterAFailedBuild() throws Exception {
        install("mvn", "exit 1");

        assertThat(fuze(1)).endsWith("fuze: The build failed.");
    }

    @Test
    void shouldNameAJavaThatIsTooOld() throws Exception {
        installJava("21.0.2");

        assertThat(fuze(1)).singleElement().asString().contains("Java 25", "is version 21.");
    }

    private void installJava(String version) throws IOException {
        install("java", """
                if [ "$1" = -version ]; then echo 'openjdk version "%s"' >&2; else printf '%%s\\n' "$@"; fi
                """.formatted(version));
    }

    private void install(String name, String script) throws IOException {
        Path program = Files.createDirectories(temp.resolve("bin")).resolve(name);
        Files.writeString(program, "#!/bin/sh\n" + script);
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }

    private List<String> fuze(int expectedStatus, String... arguments) throws Exception {
        var command = new ArrayList<>(List.of("./link"));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(temp.toFile()).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", temp.toString());
        builder.environment().put("PATH", temp + "/bin:" + System.getenv("PATH"));
        builder.environment().put("FUZE_JAVA_OPTS", "-Xmx1g -Dpattern=*");
        var process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(expectedStatus);
        return output.lines().toList();
    }
}
