package dev.fuze.component.ingest;

import dev.fuze.component.FuzeComponent;
import dev.fuze.pipeline.Source;
import java.io.IOException;
import org.apache.camel.spi.UriParam;

/** A source whose records are numbered from 0. */
abstract class SequenceEndpoint extends SourceEndpoint {

    @UriParam(defaultValue = "0", description = "How many records are skipped at the start.")
    private long startAtOffset;

    @UriParam(description = "How many records are read. By default, all.")
    private long ingestLimit = Long.MAX_VALUE;

    SequenceEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    abstract Numbered records() throws IOException;

    public void setStartAtOffset(long startAtOffset) {
        this.startAtOffset = startAtOffset;
    }

    public void setIngestLimit(long ingestLimit) {
        this.ingestLimit = ingestLimit;
    }

    @Override
    Source open() {
        return new SequenceSource(
                this, startAtOffset, startAtOffset + Math.min(ingestLimit, Long.MAX_VALUE - startAtOffset));
    }
}
