package dev.fuze.component.ingest;

import dev.fuze.component.ingest.BatchWrite.Committed;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Hands on the entities of committed records: to the live feed, and as messages. */
record Publication(LiveStreams live, String policy, String tag, GraphBuilderJson json) {

    /** A redelivered record is published only if the feed has not seen it, as after a crash. */
    void toFeed(List<? extends Committed<?>> committed) {
        Set<String> seen = committed.stream().allMatch(Committed::isNew)
                ? Set.of()
                : live.feed(policy).messages();
        var events = new ArrayList<Feed.Event>(committed.size());
        for (Committed<?> each : committed) {
            Envelope message = each.message();
            if (each.isNew() || !seen.contains(message.id())) {
                entitiesOf(each)
                        .forEach(entities -> events.add(new Feed.Event(
                                message.id(),
                                message.size() / each.records().size(),
                                () -> Json.bytes(json.of(entities)))));
            }
        }
        live.publish(policy, events);
    }

    Batch toMessages(List<? extends Committed<?>> committed) {
        var messages = new ArrayList<Envelope>();
        for (Committed<?> each : committed) {
            List<Entities> records = entitiesOf(each);
            for (int row = 0; row < records.size(); row++) {
                String id = Ids.fit(each.message().id() + ":" + tag + "." + row);
                messages.add(each.message().derive(id, Json.bytes(json.of(records.get(row))), Envelope.NO_RULE));
            }
        }
        return new Batch(messages);
    }

    private static List<Entities> entitiesOf(Committed<?> committed) {
        var found = new ArrayList<Entities>(1);
        for (Object record : committed.records()) {
            if (record instanceof Entities entities && !entities.nodes().isEmpty()) {
                found.add(entities);
            }
        }
        return found;
    }
}
