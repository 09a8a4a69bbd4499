package dev.fuze.runtime;

import dev.fuze.policy.PolicyStatus;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a policy, or the relay, is doing now.
 *
 * @param cause the troubles in one line, or why the policy was stopped
 * @param troubles the cause for each part that is failing
 * @param notices what an operator should know, although nothing waits for it
 * @param counts messages since Fuze started
 * @param backlog the sum of {@code waiting}
 * @param waiting the messages at each place where some wait
 * @param oldestMillis the age of the oldest entry in an outbox
 * @param quarantine the entries in quarantine
 */
public record Report(
        String policy,
        String kind,
        PolicyStatus status,
        State state,
        @Nullable String cause,
        Map<String, String> troubles,
        List<String> notices,
        Map<String, Long> counts,
        long backlog,
        Map<String, Long> waiting,
        long oldestMillis,
        long quarantine) {

    /** What a policy is doing. */
    public enum State {
        RUNNING,
        /** Some part waits for a server, and resumes unaided. */
        WAITING,
        STOPPED
    }

    public boolean healthy() {
        return state != State.WAITING && status != PolicyStatus.INACTIVE_WITH_ERROR;
    }
}
