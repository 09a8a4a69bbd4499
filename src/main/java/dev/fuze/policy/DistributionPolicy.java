package dev.fuze.policy;

import java.util.List;
import java.util.Map;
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

    @Override
    public void check(Problems problems) {
        listeningBrokerEndpoint.checkAsSource(problems.at("listeningBrokerEndpoint"));
        problems.unless(!forwardingRules.isEmpty(), "forwardingRules", "needs at least one rule");
        for (int i = 0; i < forwardingRules.size(); i++) {
            ForwardingRule rule = forwardingRules.get(i);
            boolean toItself = rule.multicast().brokers().stream()
                    .anyMatch(destination -> destination.address().equals(listeningBrokerEndpoint.address()));
            problems.unless(
                    rule.cypher() != null || !toItself,
                    "forwardingRules[" + i + "].multicast.brokers",
                    "holds the listening endpoint, so every message would go round for ever");
        }
    }
}
