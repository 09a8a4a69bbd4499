package dev.fuze.replicate;

import dev.fuze.graph.Graph;
import dev.fuze.policy.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The running jobs of this Fuze, and the latest that have ended. */
public final class Jobs implements AutoCloseable {
    private static final int MOST_ENDED = 20;

    private final List<Job> jobs = new ArrayList<>();

    public Job backfill(Supplier<Graph> source, Trigger trigger) {
        return start(new Job("backfill", new Backfill(source, trigger)));
    }

    /** It lists at most {@code limit} differences, and counts them all. */
    public Job compare(Supplier<Graph> source, Supplier<Graph> target, Trigger trigger, int limit) {
        return start(new Job("compare", new Compare(source, target, trigger, limit)));
    }

    public synchronized Optional<Job> find(String id) {
        return jobs.stream().filter(job -> job.id().equals(id)).findAny();
    }

    @Override
    public synchronized void close() {
        jobs.forEach(Job::cancel);
    }

    private synchronized Job start(Job job) {
        jobs.removeAll(
                jobs.reversed().stream().filter(Job::hasEnded).skip(MOST_ENDED).toList());
        jobs.add(job);
        job.start();
        return job;
    }
}
