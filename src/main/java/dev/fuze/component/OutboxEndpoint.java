package dev.fuze.component;

import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.spi.UriEndpoint;

/** {@code fuze:outbox} gives the messages that a database has sent, and removes them once the route has ended. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:outbox", title = "Fuze outbox", consumerOnly = true)
public final class OutboxEndpoint extends GraphEndpoint {

    OutboxEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    @Override
    public String describe() {
        return "the outbox of " + databaseName();
    }

    @Override
    public Consumer createConsumer(Processor route) throws Exception {
        return OutboxSource.consumer(this, route, Plugin.MAIN_OUTBOX, () -> {});
    }
}
