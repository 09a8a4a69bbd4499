package dev.fuze.work;

import dev.fuze.broker.BrokerUris;
import dev.fuze.component.Deliveries;
import dev.fuze.component.Deliveries.Destination;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.Routes;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.policy.Broker;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.Worker;
import dev.fuze.policy.WorkerPolicy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.camel.model.RouteDefinition;

/** Compiles one worker: its sources or its schedule, its query, and a multicast to its route. */
record WorkerRoutes(PolicyId id, WorkerPolicy policy, String name, Worker worker) {

    private static final String RUN = "run";

    static List<WorkerRoutes> of(PolicyId id, WorkerPolicy policy) {
        return policy.workers().entrySet().stream()
                .map(worker -> new WorkerRoutes(id, policy, worker.getKey(), worker.getValue()))
                .toList();
    }

    /** Starts the names of a worker's lanes, since two workers may share a destination. */
    static String lanesOf(String name) {
        return PolicyId.slug(name) + ": ";
    }

    /** The lane of replayed messages. */
    static String inboxOf(String name) {
        return lanesOf(name) + "inbox";
    }

    List<RouteDefinition> compile() {
        var routes = new Routes(id.slug() + "." + PolicyId.slug(name));
        boolean scheduled = worker.triggerType() != Worker.TriggerType.BROKER;
        RouteDefinition run = routes.named(RUN)
                .to(GraphEndpoint.on(FuzeEndpoint.uri("work", id), id, policy.databaseOf(worker))
                        .with("name", name)
                        .with("scheduled", scheduled)
                        .with("cypher", worker.cypher())
                        .text());
        if (!worker.destinations().isEmpty()) {
            Deliveries.multicast(routes, run, id, destinations(), lanesOf(name));
        }
        List<String> sources = scheduled
                ? List.of(schedule())
                : worker.sources().stream().distinct().map(this::source).toList();
        for (int i = 0; i < sources.size(); i++) {
            routes.from("source-" + i, sources.get(i)).to(routes.direct(RUN));
        }
        routes.from(
                        "inbox",
                        FuzeEndpoint.uri("backlog", id)
                                .with("lane", inboxOf(name))
                                .text())
                .to(routes.direct(RUN));
        return routes.definitions();
    }

    private List<Destination> destinations() {
        var addresses = new HashSet<String>();
        return worker.destinations().stream()
                .filter(endpoint -> addresses.add(endpoint.address()))
                .map(endpoint -> new Destination(endpoint, Set.of(), 0, false))
                .toList();
    }

    /** Each worker has a Kafka consumer group of its own, and so sees every message. */
    private String source(BrokerEndpoint endpoint) {
        boolean needsGroup = endpoint.broker() == Broker.KAFKA && endpoint.groupId() == null;
        return new EndpointUri(BrokerUris.source(endpoint, id.toString()))
                .with("groupId", needsGroup ? BrokerUris.ownName(id.toString()) + ":" + PolicyId.slug(name) : null)
                .text();
    }

    private String schedule() {
        boolean fixedRate = worker.triggerType() == Worker.TriggerType.FIXED_RATE;
        return FuzeEndpoint.uri("schedule", id)
                .with("name", name)
                .with("period", (fixedRate ? worker.fixedRate() : worker.fixedDelay()).millis())
                .with("fixedRate", fixedRate)
                .text();
    }
}
