package dev.fuze.component;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Batch;
import dev.fuze.message.Binary;
import dev.fuze.message.Envelope;
import dev.fuze.pipeline.Source;
import dev.fuze.store.Shelves;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A source of slots. The next is stored before it runs and names its message, so a slot that a crash cuts off comes
 * again with the same id, and a mark keeps it from being written twice. Slots that were missed are skipped.
 */
final class Schedule implements Source {

    private static final int FORMAT = 1;
    private static final byte[] NO_MESSAGE = "null".getBytes(UTF_8);

    private record Slot(String name, long due) {}

    private final Shelves shelves;
    private final String policy;
    private final String name;
    private final long period;
    private final boolean fixedRate;
    private final Semaphore woken = new Semaphore(0);
    private long due;

    Schedule(Shelves shelves, String policy, String name, long period, boolean fixedRate) {
        this.shelves = shelves;
        this.policy = policy;
        this.name = name;
        this.period = period;
        this.fixedRate = fixedRate;
        long now = System.currentTimeMillis();
        // The period may have been shortened since.
        moveTo(stored(shelves, policy)
                .filter(slot -> slot.name().equals(name))
                .map(slot -> Math.min(slot.due(), now + period))
                .findAny()
                .orElse(now));
    }

    static void forget(Shelves shelves, String policy) {
        stored(shelves, policy).forEach(slot -> shelves.remove(shelfOf(policy), slot.name()));
    }

    @Override
    public Batch poll() throws InterruptedException {
        if (woken.tryAcquire(due - System.currentTimeMillis(), TimeUnit.MILLISECONDS)) {
            return Batch.EMPTY;
        }
        return new Batch(List.of(Envelope.of("slot:" + due, NO_MESSAGE, "schedule/" + policy + "/" + name)));
    }

    @Override
    public void acknowledge(Batch batch) {
        long late = Math.max(0, System.currentTimeMillis() - due);
        moveTo(due + period + (fixedRate ? late - late % period : late));
    }

    @Override
    public void wake() {
        woken.release();
    }

    @Override
    public void close() {}

    private void moveTo(long next) {
        shelves.put(
                shelfOf(policy),
                name,
                new Binary.Writer(FORMAT).text(name).number(next).toBytes());
        due = next;
    }

    private static Stream<Slot> stored(Shelves shelves, String policy) {
        return shelves.all(shelfOf(policy)).stream()
                .map(bytes -> new Binary.Reader(bytes, FORMAT))
                .map(in -> new Slot(in.text(), in.number()));
    }

    private static String shelfOf(String policy) {
        return "schedules of " + policy;
    }
}
