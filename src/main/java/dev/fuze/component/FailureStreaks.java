package dev.fuze.component;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.Activity;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Stops a policy whose own query fails on message after message, since the fault is then likely the query's. */
public final class FailureStreaks {

    private static final int LONG_RUN = 100;

    private record Streak(int length, Failure.BadData last) {}

    private final Activity activity;
    private final Map<String, Streak> streaks = new ConcurrentHashMap<>();
    private volatile @Nullable String halted;

    public FailureStreaks(Activity activity) {
        this.activity = activity;
    }

    /** Takes the messages in order; a null failure is a success. What Fuze itself refused says nothing of the query. */
    public void record(String query, Failure.@Nullable BadData failure) {
        if (failure == null) {
            streaks.remove(query);
        } else if (!failure.code().startsWith("Fuze.")) {
            streaks.merge(query, new Streak(1, failure), (run, _) -> new Streak(run.length() + 1, failure));
        }
    }

    /** Call it at the end of a batch, so that activating the policy again gets past that batch. */
    public void haltIfLong() {
        streaks.forEach((query, streak) -> {
            if (streak.length() >= LONG_RUN) {
                String cause = "%s failed on %d messages in a row, which are in quarantine. The last error: %s"
                        .formatted(query, streak.length(), streak.last().getMessage());
                halted = cause;
                activity.halt(cause);
            }
        });
    }

    public void requireNotHalted() {
        String cause = halted;
        if (cause != null) {
            throw new Failure.Outage(cause);
        }
    }
}
