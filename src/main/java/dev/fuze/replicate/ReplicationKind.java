package dev.fuze.replicate;

import dev.fuze.broker.BrokerUris;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.Routes;
import dev.fuze.component.replica.ApplyEndpoint;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.store.QuarantineEntry;
import java.util.List;
import java.util.Set;
import org.apache.camel.model.RouteDefinition;

/** Replication: a route from each of a writer policy's {@code txDataBrokerEndpoints} to {@code fuze:apply}. */
public final class ReplicationKind implements PolicyKind<WriterPolicy> {

    @Override
    public Class<WriterPolicy> type() {
        return WriterPolicy.class;
    }

    @Override
    public List<RouteGroup> plan(List<Live<WriterPolicy>> policies) {
        return policies.stream()
                .filter(live ->
                        live.running() && !live.policy().changeEndpoints().isEmpty())
                .map(live -> new RouteGroup(
                        live.id() + "/changes",
                        live.policy(),
                        Set.of(live.id()),
                        true,
                        () -> compile(live.id(), live.policy())))
                .toList();
    }

    private static List<RouteDefinition> compile(PolicyId id, WriterPolicy policy) {
        var routes = new Routes(id.slug());
        routes.named("apply")
                .to(GraphEndpoint.on(FuzeEndpoint.uri("apply", id), id, policy.defaultNeo4jCredentials())
                        .text());
        List<BrokerEndpoint> endpoints = policy.changeEndpoints();
        for (int i = 0; i < endpoints.size(); i++) {
            routes.from("changes-" + i, BrokerUris.source(endpoints.get(i), id.toString()))
                    .to(routes.direct("apply"));
        }
        String replays = FuzeEndpoint.uri("backlog", id)
                .with("lane", ApplyEndpoint.REPLAYS)
                .text();
        routes.from("changes-replayed", replays).to(routes.direct("apply"));
        return routes.definitions();
    }

    @Override
    public Set<String> lanes(WriterPolicy policy) {
        return policy.changeEndpoints().isEmpty() ? Set.of() : Set.of(ApplyEndpoint.REPLAYS);
    }

    @Override
    public Set<String> replayLanes(WriterPolicy policy, QuarantineEntry entry) {
        return entry.lane().equals(ApplyEndpoint.REPLAYS) ? lanes(policy) : Set.of();
    }
}
