package dev.fuze.broker;

import dev.fuze.message.Batch;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Sink;
import dev.fuze.pipeline.Source;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.camel.CamelContext;

/** A broker endpoint used by hand, outside any route. */
public final class BrokerAccess {

    private final ConnectedEndpoint endpoint;

    /** Takes one of {@link BrokerUris}. Camel's registry of endpoints does not keep it. */
    public BrokerAccess(CamelContext camel, String uri) {
        try {
            endpoint = (ConnectedEndpoint)
                    camel.getComponent(uri.substring(0, uri.indexOf(':'))).createEndpoint(uri);
        } catch (Exception e) {
            throw new Failure.Outage("the endpoint cannot be made", e);
        }
    }

    /** Gives the messages that the broker can never take. */
    public List<Rejection> send(Batch batch) {
        return attempt(() -> {
            try (Sink sink = endpoint.newSink()) {
                return sink.send(batch);
            }
        });
    }

    public Source open() {
        return attempt(endpoint::openSource);
    }

    /** Takes up to this many messages from a source that {@link #open} gave. */
    public Batch poll(Source source, int most) {
        endpoint.setBatchSize(most);
        return attempt(source::poll);
    }

    /** Throws unless the broker answers. It creates nothing. */
    public void reach() throws Exception {
        endpoint.reachAll();
    }

    private <T> T attempt(Callable<T> work) {
        try {
            return work.call();
        } catch (Failure e) {
            throw e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw endpoint.outage(e);
        } catch (Exception e) {
            throw endpoint.outage(e);
        }
    }
}
