package dev.fuze.store;

import dev.fuze.message.Batch;
import dev.fuze.message.Binary;
import dev.fuze.message.EnvelopeCodec;
import dev.fuze.message.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One thing that a {@link Store} holds, in a form that any other store can take. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Item {

    int FORMAT = 1;

    /** Counts this under the name of its part of the store. */
    void countIn(Map<String, Long> counts);

    byte[] encode();

    static Item decode(byte[] stored) {
        var in = new Binary.Reader(stored, FORMAT);
        return switch (in.text()) {
            case "document" -> new Document(in.text(), in.text(), in.bytes());
            case "waiting" -> new Waiting(in.text(), new Batch(EnvelopeCodec.decode(in.bytes()), in.text()));
            case "quarantined" -> new Quarantined(QuarantineEntry.decode(in.bytes()));
            case "request" ->
                new Request(new RequestStore.Stored(in.text(), RequestStore.State.valueOf(in.text()), in.bytes()));
            case "match" -> new Match(in.text(), new Matches.Match(in.text(), in.list(in::number), in.bytes()));
            case String other -> throw new Failure.Outage("items of the kind '" + other + "' need a newer Fuze");
        };
    }

    /** Adds these to what the store has, in as few writes as its parts allow. */
    static void addAll(Store store, List<Item> items) {
        var entries = new ArrayList<QuarantineEntry>();
        var requests = new ArrayList<RequestStore.Stored>();
        var matches = new HashMap<String, List<Matches.Match>>();
        for (Item item : items) {
            switch (item) {
                case Document(String shelf, String name, byte[] content) ->
                    store.shelves().put(shelf, name, content);
                case Waiting(String policy, Batch batch) -> store.backlogs().append(policy, batch);
                case Quarantined(QuarantineEntry entry) -> entries.add(entry);
                case Request(RequestStore.Stored request) -> requests.add(request);
                case Match(String policy, Matches.Match match) ->
                    matches.computeIfAbsent(policy, _ -> new ArrayList<>()).add(match);
            }
        }
        store.quarantine().add(entries);
        store.requests().save(requests);
        matches.forEach((policy, added) -> store.matches().update(policy, List.of(), added, Batch.EMPTY));
    }

    private static Binary.Writer begin(String kind) {
        return new Binary.Writer(FORMAT).text(kind);
    }

    /** A document on a shelf. */
    record Document(String shelf, String name, byte[] content) implements Item {
        @Override
        public void countIn(Map<String, Long> counts) {
            counts.merge(shelf, 1L, Long::sum);
        }

        @Override
        public byte[] encode() {
            return begin("document").text(shelf).text(name).bytes(content).toBytes();
        }
    }

    /** A batch in a backlog. */
    record Waiting(String policy, Batch batch) implements Item {
        @Override
        public void countIn(Map<String, Long> counts) {
            counts.merge("queued messages", (long) batch.size(), Long::sum);
        }

        @Override
        public byte[] encode() {
            return begin("waiting")
                    .text(policy)
                    .bytes(EnvelopeCodec.encode(batch.envelopes()))
                    .text(batch.lane())
                    .toBytes();
        }
    }

    /** An entry in quarantine. */
    record Quarantined(QuarantineEntry entry) implements Item {
        @Override
        public void countIn(Map<String, Long> counts) {
            counts.merge("quarantined messages", 1L, Long::sum);
        }

        @Override
        public byte[] encode() {
            return begin("quarantined").bytes(entry.encode()).toBytes();
        }
    }

    /** What a standing query matches. */
    record Match(String policy, Matches.Match match) implements Item {
        @Override
        public void countIn(Map<String, Long> counts) {
            counts.merge("matches", 1L, Long::sum);
        }

        @Override
        public byte[] encode() {
            Binary.Writer out = begin("match").text(policy).text(match.key());
            return out.list(match.entities(), out::number).bytes(match.data()).toBytes();
        }
    }

    /** One of the Writer's requests. */
    record Request(RequestStore.Stored request) implements Item {
        @Override
        public void countIn(Map<String, Long> counts) {
            counts.merge("requests", 1L, Long::sum);
        }

        @Override
        public byte[] encode() {
            return begin("request")
                    .text(request.id())
                    .text(request.state().name())
                    .bytes(request.content())
                    .toBytes();
        }
    }
}
