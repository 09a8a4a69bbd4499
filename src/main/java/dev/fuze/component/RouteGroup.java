package dev.fuze.component;

import dev.fuze.policy.PolicyId;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.camel.model.RouteDefinition;

/**
 * Routes that start and stop together.
 *
 * @param name also the name under which its endpoints report
 * @param version the group is replaced when this is no longer equal
 * @param serves the policies whose status includes this group's
 * @param vital false for a group that only tidies up, and whose troubles are not Fuze's
 */
public record RouteGroup(
        String name, Object version, Set<PolicyId> serves, boolean vital, Supplier<List<RouteDefinition>> routes) {

    /** A policy's own routes. */
    public static RouteGroup of(PolicyId policy, Object version, Supplier<List<RouteDefinition>> routes) {
        return new RouteGroup(policy.toString(), version, Set.of(policy), true, routes);
    }
}
