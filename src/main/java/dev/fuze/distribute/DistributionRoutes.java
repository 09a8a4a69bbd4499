package dev.fuze.distribute;

import dev.fuze.broker.BrokerUris;
import dev.fuze.component.BacklogEndpoint;
import dev.fuze.component.Deliveries;
import dev.fuze.component.Deliveries.Destination;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.Routes;
import dev.fuze.component.Rule;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.policy.Broker;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.DistributionPolicy;
import dev.fuze.policy.Multicast;
import dev.fuze.policy.PolicyId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.model.RouteDefinition;

/** Compiles one distribution policy: source, rules, multicast. */
public final class DistributionRoutes {

    /** The lane of messages that reach the rules from the store: those of a shared queue, and replays. */
    static final String INBOX = "inbox";

    private DistributionRoutes() {}

    /** A policy does not own its source if a {@link SharedQueue} reads that and fills the inbox. */
    public static List<RouteDefinition> compile(PolicyKind.Live<DistributionPolicy> live, boolean ownsSource) {
        PolicyId id = live.id();
        DistributionPolicy policy = live.policy();
        var routes = new Routes(id.slug());
        EndpointUri filter = GraphEndpoint.on(FuzeEndpoint.uri("filter", id), id, policy.neo4jCredentials())
                .with("revision", live.revision());
        for (Rule rule : Rule.of(policy)) {
            filter = rule.addTo(filter);
        }
        List<Destination> destinations = destinations(policy);
        Deliveries.multicast(routes, routes.named("rules").to(filter.text()), id, destinations);

        // One message to an exchange serves every queue that is bound with its key, but each has to be declared.
        policy.destinations().stream()
                .distinct()
                .filter(endpoint ->
                        destinations.stream().noneMatch(used -> used.endpoint().equals(endpoint)))
                .forEach(endpoint -> Deliveries.declare(
                        routes,
                        "binding-" + routes.definitions().size(),
                        BrokerUris.destination(endpoint, id.toString())));

        routes.from(INBOX, inbox(id).text()).to(routes.direct("rules"));
        if (ownsSource) {
            BrokerEndpoint listening = policy.listeningBrokerEndpoint();
            RouteDefinition source = routes.from("source", BrokerUris.source(listening, id.toString()));
            if (listening.broker() != Broker.KAFKA) {
                // The queue may have been shared until now.
                source.to(inbox(id)
                        .with("mode", BacklogEndpoint.Mode.APPEND_IF_BEHIND)
                        .text());
            }
            source.to(routes.direct("rules"));
        }
        return routes.definitions();
    }

    static EndpointUri inbox(PolicyId id) {
        return FuzeEndpoint.uri("backlog", id).with("lane", INBOX);
    }

    /** Rules that share a destination share its route, so that their messages arrive in the source's order. */
    static List<Destination> destinations(DistributionPolicy policy) {
        var byAddress = new LinkedHashMap<String, Destination>();
        for (Rule rule : Rule.of(policy)) {
            Multicast multicast = policy.forwardingRules().get(rule.number()).multicast();
            for (BrokerEndpoint endpoint : multicast.brokers()) {
                var destination =
                        new Destination(endpoint, Set.of(rule.key()), multicast.retry(), multicast.stopOnFailure());
                byAddress.merge(endpoint.address(), destination, DistributionRoutes::merge);
            }
        }
        return List.copyOf(byAddress.values());
    }

    private static Destination merge(Destination first, Destination second) {
        return new Destination(
                first.endpoint(),
                Stream.concat(first.rules().stream(), second.rules().stream()).collect(Collectors.toSet()),
                Math.max(first.retry(), second.retry()),
                first.stopOnFailure() || second.stopOnFailure());
    }
}
