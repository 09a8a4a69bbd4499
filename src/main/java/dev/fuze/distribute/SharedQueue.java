package dev.fuze.distribute;

import dev.fuze.broker.BrokerUris;
import dev.fuze.component.Deliveries;
import dev.fuze.component.PolicyKind.Live;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.Routes;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Broker;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.DistributionPolicy;
import dev.fuze.policy.PolicyId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;

/**
 * One consumer for a queue that several policies listen to. It copies each batch to every policy's inbox, so that a
 * policy which has to wait holds up no other. Kafka needs none of this: each policy has a consumer group.
 */
final class SharedQueue {

    private SharedQueue() {}

    static List<RouteGroup> among(List<Live<DistributionPolicy>> policies, Settings settings) {
        var listeners = new TreeMap<String, TreeMap<PolicyId, BrokerEndpoint>>();
        var running = new HashSet<String>();
        for (var live : policies) {
            BrokerEndpoint source = live.policy().listeningBrokerEndpoint();
            if (source.broker() != Broker.KAFKA) {
                String queue = source.connectionName() + " queue " + source.queue() + otherRegion(source, settings);
                listeners.computeIfAbsent(queue, _ -> new TreeMap<>()).put(live.id(), source);
                if (live.running()) {
                    running.add(queue);
                }
            }
        }
        listeners.entrySet().removeIf(queue -> queue.getValue().size() == 1 || !running.contains(queue.getKey()));
        return listeners.entrySet().stream()
                .map(queue -> group("shared " + queue.getKey(), queue.getValue()))
                .toList();
    }

    /** To name the connection's own region is to name none. */
    private static String otherRegion(BrokerEndpoint source, Settings settings) {
        var usual = settings.find("fuze.connections." + source.connectionName() + ".region");
        boolean other =
                source.broker() == Broker.SQS && source.region() != null && !usual.equals(Optional.of(source.region()));
        return other ? " in " + source.region() : "";
    }

    private static RouteGroup group(String name, SequencedMap<PolicyId, BrokerEndpoint> listeners) {
        return new RouteGroup(name, listeners, listeners.keySet(), true, () -> {
            var routes = new Routes(PolicyId.slug(name));
            List<BrokerEndpoint> sources =
                    listeners.values().stream().distinct().toList();
            var multicast = routes.from("source", BrokerUris.source(sources.getFirst(), name))
                    .multicast()
                    .stopOnException();
            listeners
                    .keySet()
                    .forEach(policy ->
                            multicast.to(DistributionRoutes.inbox(policy).text()));
            // Each policy may bind the queue in its own way.
            for (int i = 1; i < sources.size(); i++) {
                Deliveries.declare(routes, "binding-" + i, BrokerUris.destination(sources.get(i), name));
            }
            return routes.definitions();
        });
    }
}
