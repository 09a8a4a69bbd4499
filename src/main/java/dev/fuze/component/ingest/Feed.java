package dev.fuze.component.ingest;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The latest records of a stream, for live clients. Each client pulls at its own pace, and an event is written as JSON
 * only then, so neither a slow client nor the lack of any costs the stream time.
 */
public final class Feed {

    private static final int MOST_EVENTS = 10_000;
    private static final long MOST_BYTES = 8 << 20;

    /**
     * One committed record.
     *
     * @param message the id of the message that it came in
     * @param size the bytes that it had there
     * @param type for a feed that is live only; the message is then the event's id
     */
    public record Event(
            String message,
            int size,
            Supplier<byte[]> json,
            @Nullable String type) {

        Event(String message, int size, Supplier<byte[]> json) {
            this(message, size, json, null);
        }
    }

    /** Events that are numbered from {@code first} on. */
    public record Page(long first, List<Event> events) {}

    /** Keeps an id from before a restart from meaning another event. */
    private final String epoch = UUID.randomUUID().toString().substring(0, 8) + "-";

    private final Map<Long, Event> events = new HashMap<>();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private long first = 1;
    private long next = 1;
    private long bytes;
    private volatile boolean closed;

    public String id(long number) {
        return epoch + number;
    }

    /** The number of the event after the one with this id, if it is an id of this feed. */
    public synchronized OptionalLong after(String id) {
        String number = id.startsWith(epoch) ? id.substring(epoch.length()) : "";
        return number.matches("\\d{1,18}") && Long.parseLong(number) < next
                ? OptionalLong.of(Long.parseLong(number) + 1)
                : OptionalLong.empty();
    }

    public synchronized long next() {
        return next;
    }

    /** Begins later than asked if the events there are gone. */
    public synchronized Page read(long from, int most) {
        long start = Math.max(from, first);
        return new Page(
                start,
                LongStream.range(start, Math.min(next, start + most))
                        .mapToObj(events::get)
                        .toList());
    }

    /** The listener must not block. It is told of new events and of the end, until the returned action is run. */
    public Runnable listen(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    public boolean isClosed() {
        return closed;
    }

    synchronized Set<String> messages() {
        return events.values().stream().map(Event::message).collect(Collectors.toSet());
    }

    public void publish(List<Event> more) {
        synchronized (this) {
            for (Event event : more) {
                events.put(next++, event);
                bytes += event.size();
                while (events.size() > MOST_EVENTS || (bytes > MOST_BYTES && events.size() > 1)) {
                    bytes -= requireNonNull(events.remove(first++)).size();
                }
            }
        }
        listeners.forEach(Runnable::run);
    }

    public void close() {
        closed = true;
        listeners.forEach(Runnable::run);
    }
}
