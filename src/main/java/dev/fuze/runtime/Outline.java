package dev.fuze.runtime;

import dev.fuze.policy.PolicyStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A policy at a glance.
 *
 * @param feed whether its entities are published at {@code /sse}
 * @param replicates whether it applies another database's changes, and so may have conflicts
 */
public record Outline(
        String policy,
        String kind,
        PolicyStatus status,
        @Nullable Object displayName,
        @Nullable Object description,
        boolean feed,
        boolean replicates,
        List<Flow> flows) {

    /** One way through a policy, in words. A broker is named as in a {@link Report}'s troubles. */
    public record Flow(
            List<String> sources, String step, @Nullable String cypher, List<String> destinations) {}
}
