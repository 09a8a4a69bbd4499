package dev.fuze.component;

import dev.fuze.graph.GraphFailures;
import dev.fuze.message.Failure;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** Finds the bad items of a batch by halving it, so that the good ones still go in large pieces and in order. */
public final class Bisection {

    private static final int CONFLICT_ATTEMPTS = 30;

    /** Deals with an item that fails alone. */
    @FunctionalInterface
    public interface OnBad<T> {
        void accept(T item, Failure.BadData cause) throws InterruptedException;
    }

    private Bisection() {}

    /**
     * Runs the items in as few attempts as their failures allow.
     *
     * @param attempt does all of the given items or, if it throws, none
     * @throws Failure an outage, or a conflict that keeps coming back
     */
    public static <T> void run(List<T> items, Consumer<List<T>> attempt, OnBad<T> onBad) throws InterruptedException {
        for (int attempts = 1; !items.isEmpty(); attempts++) {
            try {
                attempt.accept(items);
                return;
            } catch (Failure.BadData e) {
                if (items.size() > 1) {
                    halve(items, attempt, onBad);
                    return;
                } else if (attempts > 1 || !GraphFailures.mayBeTheServers(e)) {
                    onBad.accept(items.getFirst(), e);
                    return;
                }
            } catch (Failure.Conflict e) {
                // Smaller transactions hold fewer locks, and less memory.
                if (items.size() > 1 && attempts > 1) {
                    halve(items, attempt, onBad);
                    return;
                } else if (attempts == CONFLICT_ATTEMPTS) {
                    throw e;
                }
                Thread.sleep(ThreadLocalRandom.current().nextInt(5 * attempts));
            }
        }
    }

    private static <T> void halve(List<T> items, Consumer<List<T>> attempt, OnBad<T> onBad)
            throws InterruptedException {
        run(items.subList(0, items.size() / 2), attempt, onBad);
        run(items.subList(items.size() / 2, items.size()), attempt, onBad);
    }
}
