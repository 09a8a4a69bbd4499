package dev.fuze.component.ingest;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import dev.fuze.pipeline.BatchConsumer;
import dev.fuze.pipeline.Source;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.spi.UriParam;

/** A source that keeps no place for its readers, so that Fuze keeps it. */
abstract class SourceEndpoint extends FuzeEndpoint {

    @UriParam(defaultValue = "2000", description = "The most records in a batch.")
    private int batchSize = Limits.BATCH_COUNT;

    SourceEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    abstract Source open();

    public void setBatchSize(int batchSize) {
        this.batchSize = Math.clamp(batchSize, 1, Limits.BATCH_COUNT);
    }

    @Override
    public Consumer createConsumer(Processor route) throws Exception {
        var consumer = new BatchConsumer(this, route, this::open, () -> 0, 1);
        configureConsumer(consumer);
        return consumer;
    }

    boolean hasRoom(int count, long bytes) {
        return count < batchSize && bytes < Limits.BATCH_BYTES;
    }

    Cursors cursors() {
        return fuze.cursors();
    }

    /** Stops the stream, since reading again would give the same. */
    Failure.Outage unreadable(String why) {
        String cause = describe() + " cannot be read: " + why;
        activity().halt(cause);
        return new Failure.Outage(cause);
    }
}
