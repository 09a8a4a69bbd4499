package dev.fuze.component.ingest;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The stats and the feed of each stream. They outlast a pause, but not the process. */
public final class LiveStreams {

    private final Map<String, StreamStats> stats = new ConcurrentHashMap<>();
    private final Map<String, Feed> feeds = new ConcurrentHashMap<>();
    private final Feed all = new Feed();

    public StreamStats stats(String policy) {
        return stats.computeIfAbsent(policy, _ -> new StreamStats());
    }

    public Feed feed(String policy) {
        return feeds.computeIfAbsent(policy, _ -> new Feed());
    }

    /** Has the events of every stream. */
    public Feed all() {
        return all;
    }

    public void forget(String policy) {
        stats.remove(policy);
        Optional.ofNullable(feeds.remove(policy)).ifPresent(Feed::close);
    }

    void publish(String policy, List<Feed.Event> events) {
        feed(policy).publish(events);
        all.publish(events);
    }
}
