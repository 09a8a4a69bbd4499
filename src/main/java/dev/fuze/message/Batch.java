package dev.fuze.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The body of an exchange: whatever was waiting, in order.
 *
 * @param lane where the batch is going, on routes that serve many destinations; otherwise empty
 */
public record Batch(List<Envelope> envelopes, String lane) {

    public static final Batch EMPTY = new Batch(List.of());

    public Batch(List<Envelope> envelopes) {
        this(envelopes, "");
    }

    /** One batch for each lane, each in the given order. */
    public static List<Batch> byLane(List<Envelope> envelopes, Function<Envelope, String> laneOf) {
        return envelopes.stream()
                .collect(Collectors.groupingBy(laneOf, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(lane -> new Batch(lane.getValue(), lane.getKey()))
                .toList();
    }

    public Batch with(List<Envelope> others) {
        return new Batch(others, lane);
    }

    /** The bodies as UTF-8 text, for a route that splits a batch with {@code ${body.texts}}. Tombstones have none. */
    public List<String> texts() {
        return envelopes.stream()
                .map(Envelope::body)
                .filter(Objects::nonNull)
                .map(body -> new String(body, UTF_8))
                .toList();
    }

    public boolean isEmpty() {
        return envelopes.isEmpty();
    }

    public int size() {
        return envelopes.size();
    }

    /** Camel logs bodies, and users' data does not belong in a log. */
    @Override
    public String toString() {
        return "a batch of " + envelopes.size();
    }
}
