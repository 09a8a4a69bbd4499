package dev.fuze.change.replica;

import static java.util.Objects.requireNonNull;

import dev.fuze.change.Change;
import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.replica.Subject.Sight;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The source's half of replication: stamps what a transaction did, and gives each outlet's messages for it. */
public final class Recorder {
    private final Replica graph;
    private final History history;
    private final List<Outlet> outlets;

    public Recorder(Replica graph, History history, List<Outlet> outlets) {
        this.graph = graph;
        this.history = history;
        this.outlets = outlets;
    }

    /** The chunks of each outlet; none where it selects nothing. */
    public List<List<Chunk>> record(Change change, Function<EntityChange, Stamps> oldStamps) {
        List<Subject> subjects = new Survey(graph, outlets).of(change, oldStamps, history.tombstones());
        long stamp = stamp(subjects, subject -> false);
        List<List<Chunk>> chunks = new ArrayList<>();
        for (int outlet = 0; outlet < outlets.size(); outlet++) {
            Editor editor = new Editor(outlets.get(outlet), outlet, stamp);
            List<Piece> pieces = subjects.stream().map(editor::pieceFor).toList();
            chunks.add(Packer.pack(outlets.get(outlet).scheme(), pieces, change.commitTime(), change.metadata()));
        }
        return chunks;
    }

    /** The first outlet's chunks that copy these entities, which the caller has locked together with their ends. */
    public List<Chunk> copy(List<Item> items) {
        Set<Item> wanted = new HashSet<>(items);
        List<Subject> subjects = new Survey(graph, outlets).of(items);
        Editor editor = new Editor(outlets.get(0), 0, stamp(subjects, subject -> wanted.contains(subject.item)));
        List<Piece> pieces = subjects.stream()
                .map(subject -> wanted.contains(subject.item) ? editor.copyOf(subject) : editor.pieceFor(subject))
                .toList();
        return Packer.pack(outlets.get(0).scheme(), pieces, System.currentTimeMillis(), Map.of());
    }

    private long stamp(List<Subject> subjects, Predicate<Subject> isCopied) {
        subjects.forEach(subject -> history.clock().observe(subject.old.latest()));
        long stamp = history.clock().next();
        for (Subject subject : subjects) {
            if (anyShared(subject.before) || anyShared(subject.after)) {
                restamp(subject, stamp, isCopied.test(subject));
            }
        }
        return stamp;
    }

    private void restamp(Subject subject, long stamp, boolean isCopied) {
        if (subject.is(Effect.CREATED)) {
            subject.stamps = new Stamps(stamp, stamp, stamp);
        } else {
            if (isCopied || subject.old.isUnsent()) {
                outliveTombstones(subject);
            }
            Stamps stamps = Stamps.read(subject.old.stored());
            stamps.setAlias(null);
            stamps.markSent(history.clock().ancient());
            subject.forEachChange((field, before, after) -> stamps.set(field, after != null, stamp));
            subject.stamps = stamps;
            for (int outlet = 0; outlet < outlets.size(); outlet++) {
                readdress(subject, outlet, stamp);
            }
        }
        boolean isSame = subject.is(Effect.UNCHANGED) && !isCopied && isSame(subject.old, subject.stamps);
        if (!subject.is(Effect.DELETED) && !isSame) {
            subject.item.stamp(subject.stamps);
        }
    }

    /** It is alive here after every delete of its key that is known here, so those must not remove its copy. */
    private void outliveTombstones(Subject subject) {
        for (Sight sight : subject.before) {
            Tombstone latest = sight.ref() == null ? null : history.tombstones().latest(sight.ref());
            if (latest != null && latest.stamp() > subject.old.since()) {
                subject.old.advance(latest.stamp() + 1, latest.stamp() + 1);
            }
        }
    }

    private void readdress(Subject subject, int outlet, long stamp) {
        Sight before = subject.before.get(outlet);
        Sight after = subject.after.get(outlet);
        if (subject.enters(outlet)) {
            subject.stamps.advance(stamp, stamp);
        } else if (subject.leaves(outlet)) {
            history.bury(new Tombstone(requireNonNull(before.ref()), stamp, null, subject.endAddresses(outlet, true)));
        } else if (before.isShared() && after.isShared() && !Objects.equals(before.ref(), after.ref())) {
            subject.stamps.advance(0, stamp);
            history.bury(new Tombstone(
                    requireNonNull(before.ref()),
                    stamp,
                    subject.address(outlet, false),
                    subject.endAddresses(outlet, false)));
        }
    }

    private static boolean isSame(Stamps old, Stamps now) {
        return !old.needsIntroduction() && old.since() == now.since();
    }

    private static boolean anyShared(List<Sight> sights) {
        for (Sight sight : sights) {
            if (sight.isShared()) {
                return true;
            }
        }
        return false;
    }
}
