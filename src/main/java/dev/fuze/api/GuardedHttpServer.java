package dev.fuze.api;

import dev.fuze.message.Limits;
import dev.fuze.pipeline.Settings;
import io.vertx.ext.web.Router;
import java.util.function.Consumer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;

/** Camel's HTTP server, with the {@link Gate} in place before the port opens. */
final class GuardedHttpServer extends VertxPlatformHttpServer {

    private final Tokens tokens;
    private final boolean secure;
    private final Consumer<Router> handlers;

    GuardedHttpServer(Settings settings, String token, Consumer<Router> handlers) {
        super(configuration(settings));
        this.tokens = new Tokens(token, settings);
        this.secure = Tls.isOn(settings);
        this.handlers = handlers;
    }

    @Override
    protected void initializeServer() {
        super.initializeServer();
        String name = VertxPlatformHttpRouter.getRouterNameFromPort(getConfigurationPort());
        Router router = VertxPlatformHttpRouter.lookup(getCamelContext(), name);
        new Gate(tokens).guard(router);
        ConsoleFiles.serve(router);
        OpenApiPage.serve(router);
        handlers.accept(router);
    }

    String url() {
        String host = getHost().contains(":") ? "[" + getHost() + "]" : getHost();
        return (secure ? "https://" : "http://") + host + ":" + getPort();
    }

    private static VertxPlatformHttpServerConfiguration configuration(Settings settings) {
        var configuration = new VertxPlatformHttpServerConfiguration();
        configuration.setBindHost(settings.find("fuze.host").orElse("127.0.0.1"));
        configuration.setBindPort((int) settings.number("fuze.port", 8080));
        configuration.setMaxBodySize((long) Limits.MESSAGE_BYTES);
        configuration.getBodyHandler().setHandleFileUploads(false);
        if (Tls.isOn(settings)) {
            configuration.setSslContextParameters(Tls.parameters(settings));
        }
        return configuration;
    }
}
