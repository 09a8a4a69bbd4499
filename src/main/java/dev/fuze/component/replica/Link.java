package dev.fuze.component.replica;

import dev.fuze.change.replica.Note;
import dev.fuze.change.replica.Shipment;
import dev.fuze.component.Plugin;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.neo4j.driver.Record;

/** One policy's replication into one database, where the plugin does the work and keeps the state. */
public record Link(Graph graph, String policy) {
    private static final int MOST_NAMED = 10;

    /** Newest first. */
    public List<Map<String, Object>> conflicts() {
        return remarks("conflicts");
    }

    /** The entities that could not be matched, newest first. */
    public List<Map<String, Object>> unmatched() {
        return remarks("unmatched");
    }

    public void clear() {
        call("CALL fuze.replica.clear($link)");
    }

    /** Gives up on what the link is stuck at, and returns what that was. */
    public List<String> skip() {
        return call("CALL fuze.replica.skip($link)").stream()
                .map(row -> row.get("cause").asString())
                .toList();
    }

    void apply(List<Shipment> shipments) {
        List<Record> pauses = call(
                "CALL fuze.replica.apply($link, $messages)",
                Map.of("link", policy, "messages", Shipment.encode(shipments)));
        if (!pauses.isEmpty()) {
            throw paused(pauses.getFirst().get("cause").asString());
        }
    }

    /** The messages that wait in the database. It fails if they are stuck. */
    long held() {
        long held = 0;
        for (Record chain : call("CALL fuze.replica.status($link)")) {
            if (!chain.get("problem").isNull()) {
                throw paused(chain.get("problem").asString());
            }
            held += chain.get("held").asLong();
        }
        return held;
    }

    List<String> notices() {
        var notices = new ArrayList<String>();
        for (Record row : call("""
                CALL fuze.replica.unmatched($link) YIELD kind, entity
                RETURN kind, collect(DISTINCT entity) AS entities ORDER BY kind""")) {
            List<Object> entities = row.get("entities").asList().reversed();
            String named =
                    entities.stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "));
            String more = entities.size() > MOST_NAMED ? ", and " + (entities.size() - MOST_NAMED) + " more" : "";
            notices.add("not replicated, " + reason(row.get("kind").asString()) + ": " + named + more);
        }
        long conflicts = call("CALL fuze.replica.conflicts($link) YIELD kind RETURN count(*)")
                .getFirst()
                .get(0)
                .asLong();
        if (conflicts > 0) {
            notices.add("conflicts on record: " + conflicts);
        }
        return notices;
    }

    private static String reason(String kind) {
        return switch (Note.Kind.valueOf(kind)) {
            case NO_KEY -> "for lack of a usable key";
            case AMBIGUOUS_KEY -> "since several entities have that key";
            default -> "since the entity, or an end of it, is missing here";
        };
    }

    private List<Map<String, Object>> remarks(String procedure) {
        return call("CALL fuze.replica." + procedure + "($link)").reversed().stream()
                .map(Record::asMap)
                .toList();
    }

    private static Failure paused(String cause) {
        return new Failure.Outage("paused, because " + cause);
    }

    private List<Record> call(String statement) {
        return call(statement, Map.of("link", policy));
    }

    private List<Record> call(String statement, Map<String, Object> parameters) {
        try {
            return Plugin.require(graph, statement, parameters);
        } catch (Failure.BadData e) {
            throw new Failure.Outage(graph.toString(), e);
        }
    }
}
