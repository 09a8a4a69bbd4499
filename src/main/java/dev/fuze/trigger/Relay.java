package dev.fuze.trigger;

import dev.fuze.component.BacklogEndpoint;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.Routes;
import dev.fuze.component.TriggerInstaller;
import dev.fuze.graph.Graphs;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.TriggerPolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.camel.builder.Builder;
import org.apache.camel.model.RouteDefinition;

/**
 * Relays the outbox of every database that Fuze uses: the default one, those of active policies, and those that may
 * still hold events of a trigger policy that has gone. Each destination has its own lane, as a distributor's has.
 */
public final class Relay implements PolicyKind<Policy> {

    /** The name under which the relay's backlog, status and quarantine are kept. */
    public static final String NAME = "outbox";

    private static final AtomicInteger INSTANCES = new AtomicInteger();
    private static final String RELAY = "relay";

    private final String instanceTag = " " + INSTANCES.incrementAndGet();
    private final Settings settings;
    private final TriggerInstaller installer;
    private final Map<Credentials, Integer> numbers = new HashMap<>();

    public Relay(Settings settings, TriggerInstaller installer) {
        this.settings = settings;
        this.installer = installer;
    }

    public static boolean owns(RouteGroup group) {
        return group.name().matches(NAME + "( \\d+)?");
    }

    @Override
    public Class<Policy> type() {
        return Policy.class;
    }

    @Override
    public List<RouteGroup> plan(List<Live<Policy>> policies) {
        var triggerPolicies = new LinkedHashMap<Credentials, Set<PolicyId>>();
        Graphs.defaultCredentials(settings).ifPresent(database -> triggerPolicies.put(database, new HashSet<>()));
        for (var live : policies.stream().filter(Live::running).toList()) {
            for (Credentials database : live.policy().databases()) {
                Set<PolicyId> served = triggerPolicies.computeIfAbsent(database, _ -> new HashSet<>());
                if (live.policy() instanceof TriggerPolicy) {
                    served.add(live.id());
                }
            }
        }
        var groups = new ArrayList<RouteGroup>();
        Set<PolicyId> all =
                triggerPolicies.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
        groups.add(new RouteGroup(NAME, NAME, all, true, Relay::destinations));
        triggerPolicies.forEach((database, served) -> groups.add(source(database, served, true)));
        installer.sites().stream()
                .map(TriggerInstaller.Site::database)
                .distinct()
                .filter(database -> !triggerPolicies.containsKey(database))
                .forEach(database -> groups.add(source(database, Set.of(), false)));
        return groups;
    }

    /** Different logins to one database get a source each. The first that works relays, and the rest stand by. */
    private RouteGroup source(Credentials database, Set<PolicyId> served, boolean vital) {
        String name = NAME + " " + numbers.computeIfAbsent(database, _ -> numbers.size() + 1);
        return new RouteGroup(name, database, served, vital, () -> {
            var routes = new Routes(PolicyId.slug(name));
            // Exports are planned too, and must not replace the password of a source that runs.
            var owner = new PolicyId(NAME, name + instanceTag);
            GraphEndpoint.publishPasswords(settings, owner, List.of(database));
            routes.from(
                            "source",
                            GraphEndpoint.on(FuzeEndpoint.uri("outbox", name), owner, database)
                                    .text())
                    .to(new Routes(NAME).direct(RELAY));
            return routes.definitions();
        });
    }

    private static List<RouteDefinition> destinations() {
        var routes = new Routes(NAME);
        String send = FuzeEndpoint.uri("send", NAME).text();
        EndpointUri backlog = FuzeEndpoint.uri("backlog", NAME);
        routes.named("park").to(backlog.text());
        routes.named("lane", 0, "park")
                .to(backlog.with("mode", BacklogEndpoint.Mode.APPEND_IF_BEHIND).text())
                .to(send);
        routes.named(RELAY)
                .to(FuzeEndpoint.uri("lanes", NAME).text())
                .split(Builder.body())
                .parallelProcessing()
                .to(routes.direct("lane"));
        routes.from("backlog", backlog.text()).to(send);
        return routes.definitions();
    }
}
