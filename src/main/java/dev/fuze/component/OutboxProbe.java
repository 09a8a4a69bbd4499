package dev.fuze.component;

import dev.fuze.pipeline.Probe;

/** The size and age of a database's outbox, or of one of its feeds. */
final class OutboxProbe implements Probe {

    private final GraphEndpoint endpoint;
    private final String feed;
    private volatile long oldestMillis;

    OutboxProbe(GraphEndpoint endpoint, String feed) {
        this.endpoint = endpoint;
        this.feed = feed;
    }

    @Override
    public long backlog() {
        Plugin.Outbox outbox = Plugin.outbox(endpoint.graph(), feed);
        oldestMillis = outbox.oldestMillis();
        return outbox.size();
    }

    @Override
    public long oldestMillis() {
        return oldestMillis;
    }
}
