package dev.fuze.component.ingest;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** What a stream has written since it was created, or since Fuze started. */
public final class StreamStats {

    /**
     * Quine's stats, and Fuze's own if there are any.
     *
     * @param skipped how many records wrote nothing, by cause
     */
    public record Snapshot(
            long ingestedCount,
            Meter.Rates rates,
            Meter.Rates byteRates,
            String startTime,
            long totalRuntime,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Long> skipped) {}

    private final Instant start = Instant.now();
    private final Meter records = new Meter(start);
    private final Meter bytes = new Meter(start);
    private final Map<String, Long> skipped = new TreeMap<>();
    private Instant lastWrite = start;

    public synchronized void add(long recordCount, long byteCount, Map<String, Long> newlySkipped) {
        lastWrite = Instant.now();
        records.add(recordCount, lastWrite);
        bytes.add(byteCount, lastWrite);
        newlySkipped.forEach((cause, count) -> skipped.merge(cause, count, Long::sum));
    }

    /** The clock of a stream that has ended stands at its last write. */
    public synchronized Snapshot snapshot(boolean ended) {
        Instant now = ended ? lastWrite : Instant.now();
        Meter.Rates rates = records.rates(now);
        return new Snapshot(
                rates.count(),
                rates,
                bytes.rates(now),
                start.toString(),
                Duration.between(start, now).toMillis(),
                new TreeMap<>(skipped));
    }
}
