package dev.fuze.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Pattern;

/** {@code fuze run} in a process of its own, so that a test can kill it. */
public final class FuzeProcess implements AutoCloseable {

    private static final Pattern READY = Pattern.compile("Fuze is ready at (\\S+)");
    private static final String TOKEN = "test-token";

    private final Path config;
    private final Path log;
    private Process process;
    private Api api;

    /** Takes the settings of {@link TestFuze#settings}. */
    public FuzeProcess(Properties settings) throws IOException {
        Path folder = Files.createDirectories(Path.of(settings.getProperty("fuze.data")));
        config = folder.resolve("fuze.properties");
        log = folder.resolve("fuze.log");
        settings.setProperty("fuze.token", TOKEN);
        try (var out = Files.newBufferedWriter(config)) {
            settings.store(out, null);
        }
        start();
    }

    public Api api() {
        return api;
    }

    public String output() throws IOException {
        return Files.readString(log);
    }

    /** Sends SIGKILL, and starts again on the same store. */
    public void killAndRestart() throws IOException {
        close();
        start();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private void start() throws IOException {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "dev.fuze.cli.Main",
                "run",
                "--config",
                config.toString());
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        await().atMost(Api.PATIENCE)
                .until(() -> !process.isAlive() || READY.matcher(output()).find());
        String output = output();
        api = new Api(
                READY.matcher(output)
                        .results()
                        .findFirst()
                        .orElseThrow(() -> new AssertionError(output))
                        .group(1),
                TOKEN);
    }
}
