package dev.fuze.component.standing;

import dev.fuze.component.ingest.Feed;
import dev.fuze.component.ingest.Meter;
import dev.fuze.component.ingest.StreamStats;
import dev.fuze.message.Ids;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The stats and the feed of each standing query. They last as long as the process. */
public final class LiveResults {

    /** Quine's stats. The hash code is the same for the same results, in any order. */
    public record Stats(
            Meter.Rates rates, String startTime, long totalRuntime, long bufferSize, String outputHashCode) {}

    /** One query's. */
    public static final class Channel {

        private final Feed feed = new Feed();
        private final StreamStats counts = new StreamStats();
        private final LongAdder hashCode = new LongAdder();

        public Feed feed() {
            return feed;
        }

        public Stats stats(long waiting) {
            StreamStats.Snapshot now = counts.snapshot(false);
            return new Stats(now.rates(), now.startTime(), now.totalRuntime(), waiting, hashCode.toString());
        }

        /** A cancellation has the id of the result that it takes back. */
        void publish(List<Result> results) {
            var events = new ArrayList<Feed.Event>(results.size());
            for (Result result : results) {
                String id = Ids.digest(result.data());
                events.add(new Feed.Event(
                        id, result.data().length, result::toJson, result.positive() ? "result" : "cancellation"));
                hashCode.add(HexFormat.fromHexDigitsToLong(id, 0, 16) + (result.positive() ? 1 : 0));
            }
            counts.add(results.size(), 0, Map.of());
            feed.publish(events);
        }
    }

    private final Map<String, Channel> channels = new ConcurrentHashMap<>();

    public Channel of(String policy) {
        return channels.computeIfAbsent(policy, _ -> new Channel());
    }

    public void forget(String policy) {
        Optional.ofNullable(channels.remove(policy)).ifPresent(channel -> channel.feed.close());
    }
}
