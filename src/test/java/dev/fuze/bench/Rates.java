package dev.fuze.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Measures and prints rates. */
final class Rates {

    static final int RUNS = 3;

    private static final Duration LONGEST_RUN = Duration.ofMinutes(5);

    private Rates() {}

    /** The median of a few runs, after one that warms up. Each gives its rate. */
    static double median(Callable<Double> run) throws Exception {
        run.call();
        double[] rates = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            rates[i] = run.call();
        }
        Arrays.sort(rates);
        return rates[RUNS / 2];
    }

    /** The rate at which a count reaches its total, from when it is first seen above zero: start-up is left out. */
    static double until(long total, Callable<Long> count) throws Exception {
        Instant deadline = Instant.now().plus(LONGEST_RUN);
        long first = 0;
        long firstAt = 0;
        for (long now = count.call(); now < total; now = count.call()) {
            if (first == 0) {
                first = now;
                firstAt = System.nanoTime();
            }
            if (Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("only " + now + " of " + total + " were done in time");
            }
            Thread.sleep(20);
        }
        if (first == 0) {
            throw new IllegalStateException("the run was too short to measure");
        }
        return (total - first) * 1e9 / (System.nanoTime() - firstAt);
    }

    static void compare(String work, double rate, String baseline, double baselineRate) {
        System.out.printf(
                Locale.ROOT,
                "%-58s %,9.0f/s | %-44s %,9.0f/s | %6.2fx%n",
                work,
                rate,
                baseline,
                baselineRate,
                rate / baselineRate);
    }
}
