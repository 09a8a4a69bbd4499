package dev.fuze.cli;

import dev.fuze.api.FuzeServer;
import dev.fuze.pipeline.Settings;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "As dev, with the example policies running on a stream of orders.")
final class DemoCommand extends DevCommand {

    @Override
    void serve(FuzeServer server, Settings settings, Lifetime lifetime, Runnable announce) throws Exception {
        var demo = lifetime.own(new Demo(server, settings, System.out));
        demo.activate(Path.of(System.getProperty("fuze.home"), "policies"));
        announce.run();
        demo.run();
    }
}
