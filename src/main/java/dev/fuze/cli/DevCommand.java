package dev.fuze.cli;

import dev.fuze.api.FuzeServer;
import dev.fuze.devstack.DevStack;
import dev.fuze.pipeline.Settings;
import dev.fuze.runtime.Folders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "dev", description = "Starts Neo4j, Kafka and Fuze on this machine, until you stop them.")
class DevCommand implements Callable<Integer> {

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port of the REST API. Default: as last time, or 8080 if it is free.")
    @Nullable
    Integer port;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where data, ports and secrets are kept. Default: ${DEFAULT-VALUE}.")
    Path data = Path.of(".fuze");

    @Option(names = "--databases", paramLabel = "N", description = "How many Neo4j servers. Default: ${DEFAULT-VALUE}.")
    int databases = 1;

    @Option(names = "--with", paramLabel = "SERVER", split = ",", description = "More servers: rabbitmq, sqs.")
    Set<String> with = new HashSet<>();

    @Option(names = "--servers-only", description = "Leaves Fuze out, for: fuze run --config DIR/fuze.properties")
    boolean serversOnly;

    @Mixin
    FolderOptions folders = new FolderOptions();

    @Override
    public Integer call() throws Exception {
        var lifetime = new Lifetime();
        var options = new DevStack.Options(data, port, databases, with, Path.of(System.getProperty("fuze.plugin")));
        DevStack stack = lifetime.own(new DevStack(options));
        System.out.println("Starting servers in " + options.dir() + " (the first time, they are downloaded)...");
        Path config = stack.start().writeProperties();
        if (serversOnly) {
            System.out.println("The servers are ready; see " + stack.announce()
                    + ". Start Fuze with: fuze run --config " + config);
            lifetime.awaitSignal();
            return 0;
        }
        // dev.json has to be true, so no variable may move what the stack has set.
        Properties properties = Settings.read(config);
        Map<String, String> environment = new HashMap<>(System.getenv());
        properties.stringPropertyNames().forEach(name -> environment.remove(Settings.variableFor(name)));
        environment.keySet().removeIf(name -> name.startsWith("FUZE_TLS_"));
        environment.putIfAbsent(Settings.variableFor(Folders.RELOAD), "true");
        folders.addTo(environment);
        var settings = new Settings(properties, environment);
        FuzeServer server = lifetime.own(FuzeServer.start(settings));
        serve(
                server,
                settings,
                lifetime,
                () -> System.out.println("Fuze is ready at " + server.url()
                        + ". The token and the servers' addresses are in " + stack.announce()
                        + ". Ctrl-C stops it all.\nThe console, signed in: " + server.consoleLink()));
        return 0;
    }

    /** Runs until the process is told to stop. */
    void serve(FuzeServer server, Settings settings, Lifetime lifetime, Runnable announce) throws Exception {
        announce.run();
        lifetime.awaitSignal();
    }
}
