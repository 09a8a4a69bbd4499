package dev.fuze.component.write;

import dev.fuze.component.FuzeComponent;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:requests} gives each request its id, and turns a batch into a list of batches, one for each database. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:requests", title = "Fuze requests", producerOnly = true)
public final class RequestsEndpoint extends RequestEndpoint {

    @UriParam(description = "Makes each message a new request, even if it has a fuzeId.")
    private boolean replayed;

    public RequestsEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setReplayed(boolean replayed) {
        this.replayed = replayed;
    }

    @Override
    public String describe() {
        return replayed ? Lanes.REPLAYED : "new requests";
    }

    @Override
    public Producer createProducer() {
        return producer((batch, exchange) -> Ticket.byLane(read(terms(), batch, exchange, replayed)), null);
    }
}
