package dev.fuze.cli;

import dev.fuze.pipeline.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option by which a command that needs no running Fuze finds the settings. */
final class Configuration {

    private static final Path OF_DEV = Path.of(".fuze", "fuze.properties");

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description =
                    "The settings, as for 'fuze run'. Default: the FUZE_* variables or, if none names a store or a server, .fuze/fuze.properties.")
    @Nullable
    Path file;

    Settings settings() {
        if (file != null) {
            return new Settings(Settings.read(file), System.getenv());
        }
        var variables = new Settings(new Properties(), System.getenv());
        boolean speak = variables
                        .find("fuze.data")
                        .or(() -> variables.find("fuze.neo4j.uri"))
                        .isPresent()
                || !variables.under("fuze.connections.").isEmpty();
        return speak || Files.notExists(OF_DEV) ? variables : new Settings(Settings.read(OF_DEV), System.getenv());
    }
}
