package dev.fuze.component;

import dev.fuze.message.Failure;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyId;
import dev.fuze.store.QuarantineEntry;
import java.util.List;
import java.util.Set;

/** Compiles one kind of policy to routes. */
public interface PolicyKind<P extends Policy> {

    /** A policy that is active, or that Fuze has stopped on an error and that expects to go on where it was. */
    record Live<P>(PolicyId id, P policy, boolean running, String revision) {}

    Class<P> type();

    /** The route groups that these policies need between them. */
    List<RouteGroup> plan(List<Live<P>> policies);

    /**
     * Checks what only a server can tell, before a policy is saved.
     *
     * @throws InvalidDocumentException if the policy cannot work
     * @throws Failure.Outage if the server cannot say, which is no reason to refuse the policy
     */
    default void verify(P policy) {}

    /** For {@link #verify}: what the check finds to be bad data is the fault of this field. */
    static void refuseAs(String field, Runnable check) {
        try {
            check.run();
        } catch (Failure.BadData e) {
            throw new InvalidDocumentException(field, Failure.describe(e));
        }
    }

    /** The lanes of the policy's backlog that its routes drain. */
    default Set<String> lanes(P policy) {
        return Set.of();
    }

    /** For a kind whose lanes cannot be listed beforehand. */
    default boolean drains(P policy, String lane) {
        return lanes(policy).contains(lane);
    }

    /** Whether the lane means nothing once its policy is deleted, so that the kind empties it and quarantine does not. */
    default boolean discards(String lane) {
        return false;
    }

    /** Whether {@link #plan} also gets inactive policies, as ones that are not running. */
    default boolean plansInactive() {
        return false;
    }

    /** The lanes to which a quarantined message is appended in order to replay it. */
    default Set<String> replayLanes(P policy, QuarantineEntry entry) {
        return Set.of();
    }

    /** Called once the routes follow a change of any policy, and before the user is answered. */
    default void settle(PolicyId id) {}

    /** Called once a policy has been deleted, for whatever else was kept for it. */
    default void forget(PolicyId id, P policy) {}

    /** Called every few seconds, for what could not be settled at the time. */
    default void maintain() {}
}
