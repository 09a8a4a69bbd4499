package dev.fuze.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Listens to one endpoint, and forwards what each rule makes of each message.
 *
 * @param neo4jCredentials where the rules run; by default, the database of the {@code fuze.neo4j} settings
 */
public record DistributionPolicy(
        @Nullable Map<String, Object> metadata,
        BrokerEndpoint listeningBrokerEndpoint,
        List<ForwardingRule> forwardingRules,
        @Nullable Credentials neo4jCredentials)
        implements Policy {

    @Override
    public String kind() {
        return "distribution";
    }

    @Override
    public List<Credentials> databases() {
        return neo4jCredentials == null ? List.of() : List.of(neo4jCredentials);
    }

    /** Those of every rule. */
    public List<BrokerEndpoint> destinations() {
        return forwardingRules.stream()
                .flatMap(rule -> rule.multicast().brokers().stream())
                .toList();
    }

    @Override
    public void check(Problems problems) {
        listeningBrokerEndpoint.checkAsSource(problems.at("listeningBrokerEndpoint"));
        problems.unless(!forwardingRules.isEmpty(), "forwardingRules", "needs at least one rule");
        var firstByAddress = new HashMap<String, BrokerEndpoint>();
        for (BrokerEndpoint destination : destinations()) {
            BrokerEndpoint first = firstByAddress.computeIfAbsent(destination.address(), _ -> destination);
            problems.unless(
                    Objects.equals(first.bucket(), destination.bucket())
                            && Boolean.TRUE.equals(first.allowUnroutable())
                                    == Boolean.TRUE.equals(destination.allowUnroutable()),
                    "forwardingRules",
                    "send to " + destination.address() + " with different bucket or allowUnroutable; make them agree");
        }
        for (int i = 0; i < forwardingRules.size(); i++) {
            ForwardingRule rule = forwardingRules.get(i);
            boolean toItself = rule.multicast().brokers().stream()
                    .anyMatch(destination -> destination.feeds(listeningBrokerEndpoint));
            problems.unless(
                    rule.cypher() != null || !toItself,
                    "forwardingRules[" + i + "].multicast.brokers",
                    "holds the listening endpoint, so every message would go round for ever");
        }
    }
}
