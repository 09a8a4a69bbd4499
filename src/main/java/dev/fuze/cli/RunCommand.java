package dev.fuze.cli;

import dev.fuze.api.FuzeServer;
import dev.fuze.pipeline.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Runs Fuze alone, on your own servers.")
final class RunCommand implements Callable<Integer> {

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A properties file of settings. FUZE_* variables win over it.")
    @Nullable
    Path config;

    @Option(names = "--port", paramLabel = "N", description = "The port of the REST API. It wins over any setting.")
    @Nullable
    Integer port;

    @Mixin
    FolderOptions folders = new FolderOptions();

    @Override
    public Integer call() throws InterruptedException {
        Map<String, String> environment = new HashMap<>(System.getenv());
        if (port != null) {
            environment.put(Settings.variableFor("fuze.port"), port.toString());
        }
        folders.addTo(environment);
        var lifetime = new Lifetime();
        var settings = new Settings(config == null ? new Properties() : Settings.read(config), environment);
        System.out.println(
                "Fuze is ready at " + lifetime.own(FuzeServer.start(settings)).url());
        lifetime.awaitSignal();
        return 0;
    }
}
