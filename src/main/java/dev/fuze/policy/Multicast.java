package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import java.util.List;

/**
 * Where a rule's messages go.
 *
 * @param retry further attempts for each destination, before its messages wait in the store
 * @param stopOnFailure makes later destinations and the source wait for a destination that fails
 */
public record Multicast(Integer retry, Boolean stopOnFailure, List<BrokerEndpoint> brokers) implements Checked {

    public Multicast {
        retry = requireNonNullElse(retry, 0);
        stopOnFailure = requireNonNullElse(stopOnFailure, false);
    }

    @Override
    public void check(Problems problems) {
        problems.unless(retry >= 0, "retry", "must not be negative");
        problems.unless(!brokers.isEmpty(), "brokers", "needs at least one destination");
    }
}
