package dev.fuze.component;

import dev.fuze.message.Envelope;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.UriText;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** {@code fuze:work} runs a worker's query for each message, as {@code $message}, and gives a batch of the rows. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:work", title = "Fuze work", producerOnly = true)
public final class WorkEndpoint extends GraphEndpoint {

    @UriParam(defaultValue = "worker", description = "Tells the workers of one policy apart.")
    private String name = "worker";

    @UriParam(description = "The query.")
    private @Nullable String cypher;

    @UriParam(description = "The messages are a schedule's slots, so no run of failures stops the policy.")
    private boolean scheduled;

    WorkEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setName(String name) {
        this.name = UriText.decode(name);
    }

    public void setCypher(String cypher) {
        this.cypher = UriText.decode(cypher);
    }

    public void setScheduled(boolean scheduled) {
        this.scheduled = scheduled;
    }

    @Override
    public String describe() {
        return Rule.ofWorker(name, cypher).name();
    }

    @Override
    public Producer createProducer() {
        if (cypher == null) {
            throw new IllegalArgumentException("fuze:work needs the option cypher");
        }
        var filter =
                new Filter(this, List.of(Rule.ofWorker(name, cypher)), getPolicy() + "/" + describe(), "", !scheduled);
        // A worker may have several sources, and its runs never overlap.
        var turn = new ReentrantLock(true);
        Step work = (batch, exchange) -> {
            turn.lockInterruptibly();
            try {
                return filter.apply(batch, exchange);
            } finally {
                turn.unlock();
            }
        };
        return producer(work, reachability());
    }

    /** A schedule that fails every second would flood quarantine, so it leaves one entry an hour for each cause. */
    @Override
    public void quarantine(String step, String lane, List<Rejection> rejections) {
        super.quarantine(
                step,
                lane,
                scheduled ? rejections.stream().map(WorkEndpoint::hourly).toList() : rejections);
    }

    private static Rejection hourly(Rejection rejection) {
        Envelope slot = rejection.envelope();
        String id = "failed:" + Instant.now().truncatedTo(ChronoUnit.HOURS) + ":"
                + rejection.cause().code();
        return new Rejection(slot.derive(Ids.fit(id), slot.body(), slot.rule()), rejection.cause());
    }
}
