package dev.fuze.component.ingest;

import java.time.Duration;

/** Spaces batches so that they keep to a rate. Idle time earns no credit. */
final class Pace {

    private final double nanosEach;
    private long free = System.nanoTime();

    Pace(int perSecond) {
        this.nanosEach = 1e9 / perSecond;
    }

    void await(int count) throws InterruptedException {
        long wait;
        synchronized (this) {
            long now = System.nanoTime();
            wait = Math.max(0, free - now);
            free = now + wait + (long) (count * nanosEach);
        }
        Thread.sleep(Duration.ofNanos(wait));
    }
}
