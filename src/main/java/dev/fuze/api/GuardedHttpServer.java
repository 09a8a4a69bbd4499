package dev.fuze.api;

import dev.fuze.message.Limits;
import dev.fuze.pipeline.Settings;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;

/** Camel's HTTP server, with the {@link Gate} in place before the port opens. */
final class GuardedHttpServer extends VertxPlatformHttpServer {

    private final String token;

    GuardedHttpServer(Settings settings, String token) {
        super(configuration(settings));
        this.token = token;
    }

    @Override
    protected void initializeServer() {
        super.initializeServer();
        String router = VertxPlatformHttpRouter.getRouterNameFromPort(getConfigurationPort());
        new Gate(token).guard(VertxPlatformHttpRouter.lookup(getCamelContext(), router));
        ConsoleFiles.serve(VertxPlatformHttpRouter.lookup(getCamelContext(), router));
    }

    private static VertxPlatformHttpServerConfiguration configuration(Settings settings) {
        var configuration = new VertxPlatformHttpServerConfiguration();
        configuration.setBindHost(settings.find("fuze.host").orElse("127.0.0.1"));
        configuration.setBindPort((int) settings.number("fuze.port", 8080));
        configuration.setMaxBodySize((long) Limits.MESSAGE_BYTES);
        configuration.getBodyHandler().setHandleFileUploads(false);
        return configuration;
    }
}
