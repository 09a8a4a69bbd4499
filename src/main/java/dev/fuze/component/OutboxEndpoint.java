package dev.fuze.component;

import dev.fuze.pipeline.BatchConsumer;
import dev.fuze.pipeline.Probe;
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
        var consumer =
                new BatchConsumer(this, route, () -> new OutboxSource(this, fuze.relayedDatabases()), new Size(), 1);
        configureConsumer(consumer);
        return consumer;
    }

    private final class Size implements Probe {
        private volatile long oldestMillis;

        @Override
        public long backlog() {
            Plugin.Outbox outbox = Plugin.outbox(graph());
            oldestMillis = outbox.oldestMillis();
            return outbox.size();
        }

        @Override
        public long oldestMillis() {
            return oldestMillis;
        }
    }
}
