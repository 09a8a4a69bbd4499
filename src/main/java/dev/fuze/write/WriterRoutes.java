package dev.fuze.write;

import dev.fuze.broker.BrokerUris;
import dev.fuze.component.BacklogEndpoint;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.Routes;
import dev.fuze.component.write.Lanes;
import dev.fuze.component.write.Terms;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.WriterPolicy;
import java.util.List;
import org.apache.camel.builder.Builder;
import org.apache.camel.model.RouteDefinition;

/**
 * Compiles a Writer: source, a batch for each database, the requests' statements. The requests of a database that is
 * down step aside into its lane of the backlog, where asynchronous ones also begin.
 */
final class WriterRoutes {

    private static final long DEFAULT_BATCH_WAIT_MILLIS = 500;
    private static final String PARK = "park";

    private final String name;
    private final PolicyId id;
    private final WriterPolicy policy;
    private final Routes routes;

    private WriterRoutes(String name, PolicyId id, WriterPolicy policy, String prefix) {
        this.name = name;
        this.id = id;
        this.policy = policy;
        this.routes = new Routes(prefix);
    }

    static List<RouteDefinition> withoutPolicy() {
        String name = Terms.NO_POLICY;
        return new WriterRoutes(name, new PolicyId(name, name), WriterPolicy.DEFAULTS, name).compile(List.of());
    }

    static List<RouteDefinition> compile(PolicyKind.Live<WriterPolicy> live) {
        return new WriterRoutes(
                        live.id().toString(),
                        live.id(),
                        live.policy(),
                        live.id().slug() + ".requests")
                .compile(live.running() ? live.policy().requestEndpoints() : List.of());
    }

    private List<RouteDefinition> compile(List<BrokerEndpoint> sources) {
        EndpointUri backlog = FuzeEndpoint.uri("backlog", name);
        EndpointUri gathering = backlog.with("minWeight", policy.minBatchSize());
        long maxWait = policy.maxBatchWait() == null
                ? DEFAULT_BATCH_WAIT_MILLIS
                : policy.maxBatchWait().millis();
        routes.from(
                        "waiting",
                        gathering
                                .with("maxWait", maxWait)
                                .with("lanePrefix", Lanes.DATABASE)
                                .text())
                .to(write().text());
        routes.from("results", backlog.with("lanePrefix", Lanes.DESTINATION).text())
                .to(FuzeEndpoint.uri("send", name).text());
        routes.from("replayed", backlog.with("lane", Lanes.REPLAYED).text())
                .to(step("requests").with("replayed", true).text())
                .split(Builder.body())
                .to(backlog.text());
        if (!sources.isEmpty()) {
            routes.named(PARK).to(backlog.text());
            routes.named("database", 0, PARK)
                    .to(gathering
                            .with("mode", BacklogEndpoint.Mode.APPEND_IF_BEHIND)
                            .text())
                    .to(write().with("failFast", true).text());
        }
        for (int i = 0; i < sources.size(); i++) {
            routes.from("source-" + i, BrokerUris.source(sources.get(i), name))
                    .to(step("requests").text())
                    .split(Builder.body())
                    .parallelProcessing()
                    .to(routes.direct("database"));
        }
        return routes.definitions();
    }

    private EndpointUri write() {
        return step("write")
                .with("maxWriteAttempts", policy.maxWriteAttempts())
                .with("maxReadAttempts", policy.maxReadAttempts())
                .with("maxBatchSize", policy.maxBatchSize())
                .with("batches", policy.asksForBatches())
                .with("results", false);
    }

    private EndpointUri step(String step) {
        return GraphEndpoint.on(FuzeEndpoint.uri(step, name), id, policy.defaultNeo4jCredentials());
    }
}
