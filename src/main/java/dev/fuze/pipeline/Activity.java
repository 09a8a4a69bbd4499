package dev.fuze.pipeline;

import static java.util.Objects.requireNonNull;

import dev.fuze.message.Failure;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One policy's counts, and what is wrong with each of its parts. */
public final class Activity {

    private static final Logger LOG = LoggerFactory.getLogger(Activity.class);

    /** What is counted, in messages since Fuze started. */
    public enum Count {
        RECEIVED,
        SENT,
        QUARANTINED
    }

    private final String policy;
    private final Consumer<String> onHalt;
    private final Map<Count, LongAdder> counts = new EnumMap<>(Count.class);
    private final Map<String, String> troubles = new ConcurrentHashMap<>();
    private final Map<String, Probe> probes = new ConcurrentHashMap<>();

    private final Set<String> ended = ConcurrentHashMap.newKeySet();
    private volatile String kind = "route";

    Activity(String policy, Consumer<String> onHalt) {
        this.policy = policy;
        this.onHalt = onHalt;
        for (Count count : Count.values()) {
            counts.put(count, new LongAdder());
        }
    }

    /** The kind of policy, for quarantine and metrics. */
    public String kind() {
        return kind;
    }

    public void setKind(String kind) {
        this.kind = kind;
    }

    public void add(Count count, long amount) {
        requireNonNull(counts.get(count)).add(amount);
    }

    public long get(Count count) {
        return requireNonNull(counts.get(count)).sum();
    }

    public void trouble(String part, Throwable error) {
        String cause = Failure.describe(error);
        if (troubles.put(part, cause) == null) {
            LOG.warn("{}: {}", policy, inWords(part, cause));
        }
    }

    /** A trouble in one line. Most causes name their server already. */
    public static String inWords(String part, String cause) {
        return cause.contains(part.replaceFirst("^(to|from) ", "")) ? cause : part + ": " + cause;
    }

    public void recovered(String part) {
        if (troubles.remove(part) != null) {
            LOG.info("{}: {} has recovered", policy, part);
        }
    }

    /** Runs one attempt of a part's work, and keeps that part's trouble up to date. */
    public <T> T attempt(String part, Callable<T> work) throws Exception {
        try {
            T result = work.call();
            recovered(part);
            return result;
        } catch (RuntimeException e) {
            trouble(part, e);
            throw e;
        }
    }

    /** Asks for the policy to be stopped, because waiting will not help. */
    public void halt(String cause) {
        onHalt.accept(cause);
    }

    public void watch(String part, Probe probe) {
        probes.put(part, probe);
    }

    /** For a part that has stopped. */
    public void unwatch(String part) {
        probes.remove(part);
        ended.remove(part);
        troubles.remove(part);
    }

    /** For a source whose last message has been acknowledged. */
    public void end(String part) {
        ended.add(part);
        recovered(part);
    }

    public int endedParts() {
        return ended.size();
    }

    public Map<String, String> troubles() {
        return Map.copyOf(troubles);
    }

    public Map<String, Probe> probes() {
        return Map.copyOf(probes);
    }
}
