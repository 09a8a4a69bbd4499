package dev.fuze.replicate;

import dev.fuze.graph.Graph;
import dev.fuze.policy.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.neo4j.driver.Record;

/** Sends what a database already holds through one of its replication triggers, in turn with the writes that go on. */
record Backfill(Supplier<Graph> source, Trigger trigger) implements Job.Work {
    private static final String COPY = "CALL fuze.replica.copy($trigger, $relationships, $from, $last)";
    /** Copying is quicker than relaying, and must not hold up later writes or fill the disk. */
    private static final long MOST_BEHIND_MILLIS = 2000;

    private static final Duration POLL = Duration.ofMillis(100);

    @Override
    public void run(Job job) throws InterruptedException {
        for (boolean relationships : List.of(false, true)) {
            String what = relationships ? "relationships" : "nodes";
            job.count(what, 0);
            job.scan("copying " + what, source, relationships, (from, last) -> {
                awaitRelay(job, () -> MOST_BEHIND_MILLIS);
                Map<String, Object> page = Map.of(
                        "trigger", trigger.triggerName(), "relationships", relationships, "from", from, "last", last);
                Record copied = job.call(source, COPY, page).getFirst();
                job.count(what, copied.get("count").asLong());
                return copied.get("next").asLong();
            });
        }
        job.begin("relaying");
        Instant copied = Instant.now();
        awaitRelay(job, () -> Duration.between(copied, Instant.now()).toMillis());
    }

    private void awaitRelay(Job job, LongSupplier allowedMillis) throws InterruptedException {
        while (true) {
            long allowed = allowedMillis.getAsLong();
            Record outbox =
                    job.call(source, "CALL fuze.outbox.status()", Map.of()).getFirst();
            if (outbox.get("size").asLong() == 0 || outbox.get("oldestMillis").asLong() < allowed) {
                return;
            }
            job.pause(POLL);
        }
    }
}
