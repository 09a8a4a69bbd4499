package dev.fuze.pipeline;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** The {@link Activity} of each policy. */
public final class Monitor {

    private final Map<String, Activity> activities = new ConcurrentHashMap<>();
    private volatile BiConsumer<String, String> onHalt = (_, _) -> {};

    public Activity of(String policy) {
        return activities.computeIfAbsent(policy, _ -> new Activity(policy, cause -> onHalt.accept(policy, cause)));
    }

    public void forget(String policy) {
        activities.remove(policy);
    }

    /** The listener gets the policy and the cause, on a route's thread. */
    public void onHalt(BiConsumer<String, String> listener) {
        onHalt = listener;
    }
}
