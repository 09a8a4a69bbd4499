package dev.fuze.component;

import dev.fuze.pipeline.BatchConsumer;
import dev.fuze.pipeline.UriText;
import dev.fuze.store.Shelves;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:schedule} gives a message of {@code null} for each slot, one at a time, and keeps its place in the store. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:schedule", title = "Fuze schedule", consumerOnly = true)
public final class ScheduleEndpoint extends FuzeEndpoint {

    @UriParam(defaultValue = "worker", description = "Tells the schedules of one policy apart.")
    private String name = "worker";

    @UriParam(defaultValue = "1000", description = "The milliseconds between runs.")
    private long period = 1000;

    @UriParam(description = "Counts the period from the start of a run, and not from its end.")
    private boolean fixedRate;

    ScheduleEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    /** Makes a policy's schedules begin with a run when they next start. */
    public static void forget(Shelves shelves, String policy) {
        Schedule.forget(shelves, policy);
    }

    public void setName(String name) {
        this.name = UriText.decode(name);
    }

    public void setPeriod(long period) {
        if (period < 1) {
            throw new IllegalArgumentException("the period must be at least 1");
        }
        this.period = period;
    }

    public void setFixedRate(boolean fixedRate) {
        this.fixedRate = fixedRate;
    }

    @Override
    public String describe() {
        return "the schedule of " + name;
    }

    @Override
    public Consumer createConsumer(Processor route) throws Exception {
        var consumer = new BatchConsumer(
                this,
                route,
                () -> new Schedule(fuze.store().shelves(), getPolicy(), name, period, fixedRate),
                () -> 0,
                1);
        configureConsumer(consumer);
        return consumer;
    }
}
