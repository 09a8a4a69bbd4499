package dev.fuze.component;

import dev.fuze.pipeline.EndpointUri;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.DistributionPolicy;
import dev.fuze.policy.ForwardingRule;
import dev.fuze.policy.Worker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rule of {@code fuze:filter}, or a worker's query.
 *
 * @param number its place among the rules
 * @param key what its messages carry to name it; see {@link RuleKeys}
 */
public record Rule(
        int number,
        int key,
        @Nullable String cypher,
        @Nullable String resultKey,
        @Nullable String worker) {

    /** A worker's query is a rule that finds its message under another name. */
    public static Rule ofWorker(String name, @Nullable String cypher) {
        return new Rule(0, 0, cypher, null, name);
    }

    public static List<Rule> of(DistributionPolicy policy) {
        var rules = new ArrayList<Rule>();
        for (ForwardingRule rule : policy.forwardingRules()) {
            var addresses = rule.multicast().brokers().stream()
                    .map(BrokerEndpoint::address)
                    .sorted()
                    .toList();
            int key = RuleKeys.of(rule.cypher() + " " + rule.resultKey(), addresses.toString());
            rules.add(new Rule(rules.size(), key, rule.cypher(), rule.resultKey(), null));
        }
        return rules;
    }

    String parameter() {
        return worker == null ? ForwardingRule.MESSAGE : Worker.MESSAGE;
    }

    public EndpointUri addTo(EndpointUri filter) {
        return filter.with("rule." + number, key)
                .with("cypher." + number, cypher)
                .with("resultKey." + number, resultKey);
    }

    /** The rule in an operator's words. */
    public String name() {
        return worker == null ? "rule " + number : "worker " + worker;
    }
}
