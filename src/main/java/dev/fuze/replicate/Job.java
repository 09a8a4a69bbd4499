package dev.fuze.replicate;

import dev.fuze.component.Plugin;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** A backfill or a comparison, which goes through graphs a page at a time and waits out their outages. */
public final class Job {
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration WHILE_LOCKED = Duration.ofMillis(50);

    /** What a job is doing. */
    public enum State {
        RUNNING,
        /** For a server; it resumes unaided. */
        WAITING,
        DONE,
        FAILED,
        CANCELLED
    }

    /**
     * How far a job has come.
     *
     * @param percent of the current step
     * @param counts the entities dealt with, and for a comparison all differences found
     * @param differences the first ones, once a comparison has ended
     */
    public record Progress(
            String id,
            String kind,
            State state,
            @Nullable String cause,
            String step,
            int percent,
            Map<String, Long> counts,
            List<Difference> differences) {}

    /** {@code source} and {@code target} are a field's values, as text. */
    public record Difference(
            String kind,
            String entity,
            @Nullable String field,
            @Nullable String source,
            @Nullable String target) {}

    interface Work {
        void run(Job job) throws InterruptedException;
    }

    /** Deals with the entities from one internal id on, and returns the id to go on from. */
    interface Pager {
        long page(long from, long last) throws InterruptedException;
    }

    private final String id = UUID.randomUUID().toString();
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final List<Difference> differences = new ArrayList<>();
    private final String kind;
    private final Thread thread;
    private volatile State state = State.RUNNING;
    private volatile boolean cancelled;
    private volatile @Nullable String cause;
    private volatile String step = "starting";
    private volatile int percent;

    Job(String kind, Work work) {
        this.kind = kind;
        this.thread = Thread.ofVirtual().name(kind).unstarted(() -> run(work));
    }

    public synchronized Progress progress() {
        return new Progress(
                id,
                kind,
                state,
                cause,
                step,
                percent,
                new LinkedHashMap<>(counts),
                state == State.DONE ? List.copyOf(differences) : List.of());
    }

    /** It ends after the page that it is at. */
    public void cancel() {
        cancelled = true;
    }

    String id() {
        return id;
    }

    void start() {
        thread.start();
    }

    boolean hasEnded() {
        return state != State.RUNNING && state != State.WAITING;
    }

    synchronized void count(String what, long more) {
        counts.merge(what, more, Long::sum);
    }

    synchronized void report(Difference difference, int limit) {
        count("differences", 1);
        if (differences.size() < limit) {
            differences.add(difference);
        }
    }

    void begin(String name) {
        step = name;
        percent = 0;
    }

    /** Goes through the nodes or relationships that exist now. */
    void scan(String name, Supplier<Graph> graph, boolean relationships, Pager pager) throws InterruptedException {
        begin(name);
        String highest = "MATCH " + (relationships ? "()-[e]->()" : "(e)") + " RETURN coalesce(max(id(e)), -1)";
        long last = call(graph, highest, Map.of()).getFirst().get(0).asLong();
        for (long from = 0; from <= last; ) {
            long next = pager.page(from, last);
            if (next == from) {
                pause(WHILE_LOCKED);
            }
            from = next;
            percent = (int) (100 * from / (last + 1));
        }
    }

    List<Record> call(Supplier<Graph> graph, String statement, Map<String, Object> parameters)
            throws InterruptedException {
        for (pause(Duration.ZERO); ; pause(RETRY)) {
            try {
                List<Record> rows = Plugin.require(graph.get(), statement, parameters);
                state = State.RUNNING;
                cause = null;
                return rows;
            } catch (Failure.Outage | Failure.Conflict e) {
                cause = Failure.describe(e);
                state = State.WAITING;
            }
        }
    }

    void pause(Duration duration) throws InterruptedException {
        Thread.sleep(duration);
        if (cancelled) {
            throw new InterruptedException();
        }
    }

    private void run(Work work) {
        try {
            work.run(this);
            percent = 100;
            state = State.DONE;
        } catch (InterruptedException _) {
            state = State.CANCELLED;
        } catch (RuntimeException e) {
            cause = Failure.describe(e);
            state = State.FAILED;
        }
    }
}
