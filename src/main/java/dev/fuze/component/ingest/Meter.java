package dev.fuze.component.ingest;

import java.time.Duration;
import java.time.Instant;

/** A count with its moving averages a second, over one, five and fifteen minutes. */
public final class Meter {

    /** Quine's names. */
    public record Rates(long count, double oneMinute, double fiveMinute, double fifteenMinute, double overall) {}

    private static final double[] WINDOW_SECONDS = {60, 300, 900};

    private final Instant start;
    private final double[] decayed = new double[WINDOW_SECONDS.length];
    private Instant updated;
    private long count;

    Meter(Instant start) {
        this.start = start;
        this.updated = start;
    }

    synchronized void add(long amount, Instant now) {
        for (int i = 0; i < decayed.length; i++) {
            decayed[i] = decayed[i] * Math.exp(-seconds(updated, now) / WINDOW_SECONDS[i]) + amount;
        }
        updated = now;
        count += amount;
    }

    synchronized Rates rates(Instant now) {
        add(0, now);
        double age = Math.max(seconds(start, now), 0.001);
        return new Rates(count, average(0, age), average(1, age), average(2, age), count / age);
    }

    /** A young meter has seen only a part of its window. */
    private double average(int window, double age) {
        return decayed[window] / (WINDOW_SECONDS[window] * -Math.expm1(-age / WINDOW_SECONDS[window]));
    }

    private static double seconds(Instant from, Instant to) {
        return Duration.between(from, to).toNanos() / 1e9;
    }
}
