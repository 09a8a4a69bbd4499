package dev.fuze.pipeline;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The {@link Activity} of each policy. */
public final class Monitor {

    private final Map<String, Activity> activities = new ConcurrentHashMap<>();
    private volatile BiConsumer<String, String> onHalt = (_, _) -> {};

    public Activity of(String policy) {
        return activities.computeIfAbsent(policy, _ -> new Activity(policy, cause -> onHalt.accept(policy, cause)));
    }

    /** The names under which an endpoint runs now. */
    public Set<String> running() {
        return activities.entrySet().stream()
                .filter(named -> !named.getValue().probes().isEmpty())
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public void forget(String policy) {
        activities.remove(policy);
    }

    /** The listener gets the policy and the cause, on a route's thread. */
    public void onHalt(BiConsumer<String, String> listener) {
        onHalt = listener;
    }
}
