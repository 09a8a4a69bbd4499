package dev.fuze.component;

import dev.fuze.message.Batch;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.UriText;
import dev.fuze.store.Backlogs;
import java.util.List;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** {@code fuze:backlog} keeps batches in the store, in lanes, and gives them back in order. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:backlog", title = "Fuze backlog")
public final class BacklogEndpoint extends FuzeEndpoint {

    /** The send option that says how much a message counts towards {@code minWeight}; by default, 1. */
    public static final String WEIGHT = "weight";

    /** What the producer does. A batch that it stores leaves the exchange. */
    public enum Mode {
        APPEND,
        /** Stores the batch only if it would otherwise overtake stored ones. */
        APPEND_IF_BEHIND,
        /** Stores nothing, and fails while the batch would overtake stored ones. */
        FAIL_IF_BEHIND
    }

    @UriParam(description = "By default a producer uses the batch's own lane, and a consumer takes every lane.")
    private @Nullable String lane;

    @UriParam(label = "producer", defaultValue = "APPEND", description = "When a batch is stored.")
    private Mode mode = Mode.APPEND;

    @UriParam(label = "consumer", description = "Takes only the lanes whose names start with this.")
    private String lanePrefix = "";

    @UriParam(description = "The weight that makes a batch. A lighter one is stored, and waits for more.")
    private int minWeight;

    @UriParam(label = "consumer", description = "The longest wait for minWeight, in milliseconds.")
    private long maxWait;

    BacklogEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setLane(String lane) {
        this.lane = UriText.decode(lane);
    }

    public void setLanePrefix(String lanePrefix) {
        this.lanePrefix = UriText.decode(lanePrefix);
    }

    public void setMinWeight(int minWeight) {
        this.minWeight = minWeight;
    }

    public void setMaxWait(long maxWait) {
        this.maxWait = maxWait;
    }

    long maxWait() {
        return maxWait;
    }

    boolean isTooLight(Batch batch) {
        return batch.size() < minWeight
                && batch.envelopes().stream()
                                .mapToInt(envelope ->
                                        envelope.sendOptions().get(WEIGHT) instanceof Integer weight ? weight : 1)
                                .sum()
                        < minWeight;
    }

    public void setMode(Mode mode) {
        this.mode = mode;
    }

    @Override
    public String describe() {
        return lane == null ? "the backlog" : "the backlog of " + lane;
    }

    @Override
    public Producer createProducer() {
        return producer((batch, _) -> store(lane == null ? batch : new Batch(batch.envelopes(), lane)), null);
    }

    @Override
    public Consumer createConsumer(Processor route) throws Exception {
        var consumer = new BacklogConsumer(
                this,
                route,
                fuze.store().backlogs(),
                name -> lane == null ? name.startsWith(lanePrefix) : lane.equals(name));
        configureConsumer(consumer);
        return consumer;
    }

    private Batch store(Batch batch) {
        Backlogs backlogs = fuze.store().backlogs();
        if (batch.isEmpty()
                || (mode != Mode.APPEND && backlogs.size(getPolicy(), batch.lane()) == 0 && !isTooLight(batch))) {
            return batch;
        }
        if (mode == Mode.FAIL_IF_BEHIND) {
            throw new Failure.Outage("earlier messages still wait for " + batch.lane());
        }
        backlogs.append(getPolicy(), batch);
        return batch.with(List.of());
    }
}
