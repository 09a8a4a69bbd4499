package dev.fuze.pipeline;

import dev.fuze.message.Failure;
import java.util.List;

/** Asks a server, now, how one part of a policy is doing. It is called for status, health and metrics only. */
@FunctionalInterface
public interface Probe {

    /**
     * The number of messages that wait for this part, or zero. It answers within about two seconds.
     *
     * @throws Failure.Outage if the server cannot be reached
     */
    long backlog();

    /** What the last {@link #backlog} found that an operator should know, although nothing waits for it. */
    default List<String> notices() {
        return List.of();
    }

    /** The age of the oldest message that the last {@link #backlog} counted, where that is known. */
    default long oldestMillis() {
        return 0;
    }
}
