package dev.fuze.ingest;

import dev.fuze.component.Deliveries;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.Routes;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.ingest.IngestOutput;
import dev.fuze.policy.ingest.IngestSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.apache.camel.model.RouteDefinition;

/** Compiles one ingest stream: source, write, outputs. */
final class IngestRoutes {

    /** The lane of records that are replayed from quarantine. */
    static final String INBOX = "inbox";

    private IngestRoutes() {}

    static List<RouteDefinition> compile(PolicyId id, IngestPolicy policy, String run, List<String> sources) {
        var routes = new Routes(id.slug());
        RouteDefinition write = routes.named("write")
                .to(GraphEndpoint.on(FuzeEndpoint.uri("ingest", id), id, policy.neo4jCredentials())
                        .with("format", SourceUris.format(policy))
                        .with(
                                "decoders",
                                policy.ingestSource() instanceof IngestSource.Document
                                        ? null
                                        : SourceUris.decoders(policy))
                        .with("maximumPerSecond", policy.maximumPerSecond())
                        .with("entities", policy.outputs().isEmpty() ? null : true)
                        .with("run", run)
                        .text());
        for (IngestOutput output : policy.outputs()) {
            if (output instanceof IngestOutput.WriteToFile(String path)) {
                write.to(FuzeEndpoint.uri("append", id).with("path", path).text());
            }
        }
        if (!destinations(policy).isEmpty()) {
            Deliveries.multicast(routes, write, id, destinations(policy));
        }
        routes.from(INBOX, FuzeEndpoint.uri("backlog", id).with("lane", INBOX).text())
                .to(routes.direct("write"));
        for (int i = 0; i < sources.size(); i++) {
            routes.from("source-" + i, sources.get(i)).to(routes.direct("write"));
        }
        return routes.definitions();
    }

    static List<Deliveries.Destination> destinations(IngestPolicy policy) {
        var byAddress = new LinkedHashMap<String, Deliveries.Destination>();
        for (IngestOutput output : policy.outputs()) {
            if (output instanceof IngestOutput.WriteToBroker(BrokerEndpoint endpoint)) {
                byAddress.putIfAbsent(endpoint.address(), new Deliveries.Destination(endpoint, Set.of(), 0, false));
            }
        }
        return List.copyOf(byAddress.values());
    }
}
