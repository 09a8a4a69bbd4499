package dev.fuze.plugin;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import dev.fuze.change.replica.History;
import dev.fuze.change.replica.Note;
import dev.fuze.change.replica.StampClock;
import dev.fuze.change.replica.Tombstone;
import dev.fuze.change.replica.Tombstones;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;

/** What replication remembers in one database beside the stamps on its entities. All of it is bounded. */
final class Journals {
    /** A note on a message from {@code origin} that the policy {@code link} delivered. */
    record Noted(long time, String link, String origin, Note note) {
        static Noted read(Decoder in) {
            return new Noted(in.number(), in.name(), in.name(), Note.read(in));
        }

        void write(Encoder out) {
            note.write(out.number(time).name(link).name(origin));
        }
    }

    /** A transaction of the fork. */
    record Seen(String origin, long id) {
        static Seen read(Decoder in) {
            return new Seen(in.name(), in.number());
        }

        void write(Encoder out) {
            out.name(origin).number(id);
        }
    }

    private static final int MOST_TOMBSTONES = 100_000;
    private static final int MOST_SEEN = 100_000;
    private static final int MOST_NOTES = 1000;

    final Journal<Tombstone> buried;
    final Journal<Seen> seen;
    final Journal<Noted> conflicts;
    final Journal<Noted> unmatched;

    private final Tombstones tombstones = new Tombstones();
    private final Set<Seen> seenIds = ConcurrentHashMap.newKeySet();
    private final StampClock clock;

    Journals(GraphDatabaseService database, Housekeeping housekeeping, String origin) {
        clock = new StampClock(origin, System::currentTimeMillis);
        buried = new Journal<>(
                database,
                housekeeping,
                new Journal.Format<>(OwnNodes.TOMBSTONES, MOST_TOMBSTONES, Tombstone::read, Tombstone::write),
                tombstones::add,
                tombstones::remove);
        buried.all().forEach(tombstone -> clock.observe(tombstone.stamp()));
        seen = new Journal<>(
                database,
                housekeeping,
                new Journal.Format<>(OwnNodes.SEEN, MOST_SEEN, Seen::read, Seen::write),
                seenIds::add,
                seenIds::remove);
        conflicts = notes(database, housekeeping, OwnNodes.CONFLICTS);
        unmatched = notes(database, housekeeping, OwnNodes.UNMATCHED);
    }

    private static Journal<Noted> notes(GraphDatabaseService database, Housekeeping housekeeping, Label label) {
        Journal.Format<Noted> format = new Journal.Format<>(label, MOST_NOTES, Noted::read, Noted::write);
        return new Journal<>(database, housekeeping, format, added -> {}, removed -> {});
    }

    History history(Journal<Tombstone>.Draft draft) {
        return new History(clock, tombstones, draft::add);
    }

    boolean hasSeen(Seen id) {
        return seenIds.contains(id);
    }

    void compact() {
        List.of(buried, seen, conflicts, unmatched).forEach(Journal::compact);
    }
}
