package dev.fuze.component;

import dev.fuze.broker.BrokerUris;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.PolicyId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.camel.model.RouteDefinition;

/** Compiles the end of the one route shape: a multicast to destinations, each with its retries and its backlog. */
public final class Deliveries {

    /** Gets the messages of the given rules, or with no rules all. */
    public record Destination(BrokerEndpoint endpoint, Set<Integer> rules, int retry, boolean stopOnFailure) {}

    private record Target(String lane, String uri, Set<Integer> rules, int retry, boolean stopOnFailure) {}

    private static final String PARK = "park";

    private Deliveries() {}

    /** Ends {@code route} with the multicast, and adds the routes that it calls. */
    public static void multicast(
            Routes routes, RouteDefinition route, PolicyId policy, List<Destination> destinations) {
        multicast(routes, route, policy, destinations, "");
    }

    /** For a policy with several multicasts, each of which needs lanes of its own. */
    public static void multicast(
            Routes routes, RouteDefinition route, PolicyId policy, List<Destination> destinations, String lanePrefix) {
        // Side by side, so that a slow destination delays no other, unless the order of destinations matters.
        boolean inTurn = destinations.stream().anyMatch(Destination::stopOnFailure);
        var multicast = route.multicast();
        if (inTurn || destinations.size() == 1) {
            multicast.stopOnException();
        } else {
            multicast.parallelProcessing();
        }
        for (int i = 0; i < destinations.size(); i++) {
            multicast.to(routes.direct("to-" + i));
            deliver(routes, "to-" + i, policy, destinations.get(i), lanePrefix);
        }
        if (!destinations.stream().allMatch(Destination::stopOnFailure)) {
            addParking(routes, policy);
        }
    }

    /** Adds the one route through which a group's deliveries store what they could not send. */
    public static void addParking(Routes routes, PolicyId policy) {
        routes.named(PARK).to(backlog(policy).text());
    }

    /** Adds a route of this name that sends to any endpoint, or else to the lane. It needs {@link #addParking}. */
    public static void deliver(Routes routes, String name, PolicyId policy, String lane, String uri) {
        deliver(routes, name, policy, new Target(lane, uri, Set.of(), 0, false));
    }

    private static void deliver(
            Routes routes, String name, PolicyId policy, Destination destination, String lanePrefix) {
        String lane = lanePrefix + destination.endpoint().address();
        String broker = BrokerUris.destination(destination.endpoint(), policy.toString());
        deliver(
                routes,
                name,
                policy,
                new Target(lane, broker, destination.rules(), destination.retry(), destination.stopOnFailure()));
        declare(routes, name, broker);
    }

    private static void deliver(Routes routes, String name, PolicyId policy, Target destination) {
        String lane = destination.lane();
        String rules =
                destination.rules().stream().sorted().map(String::valueOf).collect(Collectors.joining(","));
        var whenBehind = destination.stopOnFailure()
                ? BacklogEndpoint.Mode.FAIL_IF_BEHIND
                : BacklogEndpoint.Mode.APPEND_IF_BEHIND;

        (destination.stopOnFailure() ? routes.named(name) : routes.named(name, destination.retry(), PARK))
                .to(FuzeEndpoint.uri("select", policy)
                        .with("rules", rules.isEmpty() ? null : rules)
                        .with("lane", lane)
                        .text())
                .to(backlog(policy).with("lane", lane).with("mode", whenBehind).text())
                .to(destination.uri());
        routes.from(name + "-backlog", backlog(policy).with("lane", lane).text())
                .to(destination.uri());
    }

    /** Makes a missing topic or queue at once, so that its readers need not wait for the first message. */
    public static void declare(Routes routes, String name, String broker) {
        routes.from(name + "-declare", routes.timer(name) + "&repeatCount=1").to(broker);
    }

    private static EndpointUri backlog(PolicyId policy) {
        return FuzeEndpoint.uri("backlog", policy);
    }
}
