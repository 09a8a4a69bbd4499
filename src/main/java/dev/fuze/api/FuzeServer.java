package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import dev.fuze.runtime.Doctor;
import dev.fuze.runtime.FuzeRuntime;
import dev.fuze.runtime.Taps;
import dev.fuze.runtime.Uploads;
import dev.fuze.store.DataDirectory;
import io.vertx.core.VertxOptions;
import io.vertx.ext.web.Router;
import java.net.URLEncoder;
import org.apache.camel.CamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A runtime with its REST API. */
public final class FuzeServer implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(FuzeServer.class);
    private static final int REQUESTS_AT_ONCE = 512;

    private final FuzeRuntime runtime;
    private final GuardedHttpServer http;
    private final String token;
    private final Taps taps;

    private FuzeServer(Settings settings) {
        token = settings.find("fuze.token").orElseGet(() -> generatedToken(settings));
        http = new GuardedHttpServer(settings, token, this::addHandlers);
        runtime = new FuzeRuntime(settings);
        taps = new Taps(runtime.camel());
    }

    /** Returns once the active policies run and requests are answered. */
    public static FuzeServer start(Settings settings) {
        var server = new FuzeServer(settings);
        try {
            server.start();
            return server;
        } catch (Exception e) {
            server.close();
            throw new Failure.Outage("Fuze could not start on " + server.url(), e);
        }
    }

    public String url() {
        return http.url();
    }

    /** Opens the console signed in. A browser sends a fragment to no server. */
    public String consoleLink() {
        return url() + "/#token=" + URLEncoder.encode(token, UTF_8);
    }

    public String token() {
        return token;
    }

    @Override
    public void close() {
        taps.close();
        runtime.close();
    }

    private void start() throws Exception {
        var api = new ApiComponent();
        new PolicyOperations(runtime.policies()).addTo(api);
        new DraftOperations(runtime).addTo(api);
        new IngestOperations(runtime.streams()).addTo(api);
        new OperatorOperations(new Doctor(runtime.camel()), taps, new Uploads(runtime.camel())).addTo(api);
        new OpenApi(runtime.camel()).addTo(api);
        new StandingOperations(runtime.standingQueries()).addTo(api);
        new ReplicationOperations(runtime.replication()).addTo(api);
        new StatusOperations(runtime.reports()).addTo(api);
        new QuarantineOperations(runtime.quarantined()).addTo(api);
        new WriterOperations(runtime.policies(), runtime.requests()).addTo(api);

        CamelContext camel = runtime.camel();
        camel.addComponent("api", api);
        camel.getRegistry()
                .bind(
                        "vertxOptions",
                        new VertxOptions().setWorkerPoolSize(REQUESTS_AT_ONCE).setMaxWorkerExecuteTime(Long.MAX_VALUE));
        camel.addService(http);
        runtime.start();
    }

    /** What the REST DSL cannot serve. */
    private void addHandlers(Router router) {
        router.get("/api/v1/query/standing/:name/results")
                .handler(request -> FeedClient.serveLive(
                        request, () -> runtime.standingQueries().feed(requireNonNull(request.pathParam("name")))));
        router.get("/sse/:name")
                .handler(request -> FeedClient.serve(
                        request, () -> runtime.streams().feed(requireNonNull(request.pathParam("name")))));
    }

    private static String generatedToken(Settings settings) {
        var directory = DataDirectory.of(settings);
        LOG.info("The API token is in {}", directory.path().resolve("token"));
        return directory.secret("token");
    }
}
