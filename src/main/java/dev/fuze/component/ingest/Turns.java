package dev.fuze.component.ingest;

import dev.fuze.message.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Lets a stream's transactions run side by side where that is safe. After a deadlock they take turns for a while, since
 * large batches that share nodes would deadlock again and again.
 */
final class Turns {

    private static final Duration AFTER_A_DEADLOCK = Duration.ofMinutes(1);

    private final ReadWriteLock locks = new ReentrantReadWriteLock(true);
    private final boolean maySideBySide;
    private volatile Instant aloneUntil = Instant.MIN;

    Turns(boolean maySideBySide) {
        this.maySideBySide = maySideBySide;
    }

    <T> T take(Supplier<T> transaction) {
        Lock lock = maySideBySide && Instant.now().isAfter(aloneUntil) ? locks.readLock() : locks.writeLock();
        lock.lock();
        try {
            return transaction.get();
        } catch (Failure.Conflict e) {
            aloneUntil = Instant.now().plus(AFTER_A_DEADLOCK);
            throw e;
        } finally {
            lock.unlock();
        }
    }
}
