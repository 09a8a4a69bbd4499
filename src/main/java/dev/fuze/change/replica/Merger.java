package dev.fuze.change.replica;

import dev.fuze.change.UidScheme;
import dev.fuze.change.replica.Edit.Write;
import dev.fuze.change.replica.Locator.Match;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Applies one source transaction so that databases which have applied each other's edits are equal. Of two writes to a
 * field the later wins. A delete removes what was created before it, with all that was ever written to that.
 */
public final class Merger {
    private final Set<Item> created = new HashSet<>();
    private final Replica graph;
    private final History history;
    private final Consumer<Note> notes;
    private boolean nodesAreSettled;

    public Merger(Replica graph, History history, Consumer<Note> notes) {
        this.graph = graph;
        this.history = history;
        this.notes = notes;
    }

    public void apply(Block block) {
        Locator locator = new Locator(graph, history.tombstones(), block.scheme());
        block.keyless().forEach(entity -> notes.accept(Note.about(Note.Kind.NO_KEY, entity)));
        for (Edit edit : block.edits()) {
            history.clock().observe(edit.stamp());
            Address.Ends ends = edit.ends();
            if (ends == null) {
                apply(edit, null, locator, block.scheme());
                continue;
            }
            if (!nodesAreSettled && edit.kind() != Edit.Kind.DELETE) {
                graph.settle();
                nodesAreSettled = true;
            }
            Match start = locator.node(ends.start());
            Match end = locator.node(ends.end());
            if (start.item() != null && end.item() != null) {
                Item.Link link = new Item.Link(edit.at().ref().group(), start.item(), end.item());
                apply(edit, link, locator, block.scheme());
            } else {
                giveUp(edit, start.item() == null ? start : end);
            }
        }
    }

    private void apply(Edit edit, Item.@Nullable Link link, Locator locator, UidScheme scheme) {
        Match match = locator.locate(edit.at(), link);
        Item item = match.item();
        if (edit.kind() == Edit.Kind.DELETE) {
            delete(edit, match, link, locator, scheme);
        } else if (item != null && !isTwin(edit, item)) {
            update(edit, item, scheme);
        } else if (match.deletion() == null
                && (edit.kind() == Edit.Kind.CREATE || (edit.creates() && match.candidates() == 0))) {
            create(edit, link);
        } else {
            giveUp(edit, match);
        }
    }

    /** The source has made a second entity with one key. Only what two sources made is taken to be the same. */
    private boolean isTwin(Edit edit, Item item) {
        if (edit.kind() != Edit.Kind.CREATE) {
            return false;
        }
        long born = item.stamps().born();
        return StampClock.sameOrigin(born, edit.born()) && (born != edit.born() || created.contains(item));
    }

    private void giveUp(Edit edit, Match match) {
        if (edit.kind() != Edit.Kind.DELETE || match.candidates() > 0) {
            notes.accept(Note.about(match.failure(), edit.at().ref()));
        }
    }

    private void create(Edit edit, Item.@Nullable Link link) {
        Item item = graph.create(link);
        long base =
                edit.writes().isEmpty() ? edit.stamp() : edit.writes().get(0).stamp();
        Stamps stamps = new Stamps(base, edit.born(), edit.last().since());
        for (Write write : edit.writes()) {
            stamps.set(write.field(), write.value() != null, write.stamp());
            if (write.value() != null) {
                item.set(write.field(), write.value());
            }
        }
        item.stamp(stamps);
        created.add(item);
    }

    private void update(Edit edit, Item item, UidScheme scheme) {
        Stamps stamps = item.stamps();
        Ref before = item.ref(scheme);
        edit.writes().forEach(write -> merge(edit.at().ref(), write, item, stamps));
        stamps.advance(edit.born(), 0);
        readdress(edit, before, item.ref(scheme), stamps);
        item.stamp(stamps);
    }

    private void merge(Ref entity, Write write, Item item, Stamps stamps) {
        Field field = write.field();
        Object current = item.get(field);
        long held = stamps.of(field, current != null);
        boolean wins = write.stamp() >= held;
        if (wins) {
            stamps.set(field, write.value() != null, write.stamp());
        }
        if (Objects.deepEquals(current, write.value())) {
            return;
        }
        if (wins) {
            item.set(field, write.value());
        }
        if (isConcurrent(write, held)) {
            notes.accept(
                    wins
                            ? Note.onField(Note.Kind.REMOTE_EDIT_WON, entity, field, write.value(), current)
                            : Note.onField(Note.Kind.LOCAL_EDIT_WON, entity, field, current, write.value()));
        }
    }

    private static boolean isConcurrent(Write write, long held) {
        return write.replaces() != write.stamp()
                && write.replaces() != held
                && !StampClock.isAncient(held)
                && !StampClock.sameOrigin(held, write.stamp());
    }

    /** Leaves a trail from the key that the entity had here, and from the one that its source now uses. */
    private void readdress(Edit edit, @Nullable Ref before, @Nullable Ref after, Stamps stamps) {
        if (after == null) {
            return;
        }
        Address theirs = edit.last();
        boolean moved = before != null && !before.equals(after);
        stamps.advance(0, moved ? Math.max(edit.stamp(), stamps.since() + 1) : 0);
        stamps.advance(0, theirs.ref().equals(after) ? theirs.since() : 0);
        Address ours = new Address(after, stamps.since());
        if (before != null && moved) {
            history.bury(new Tombstone(before, ours.since(), ours, edit.ends()));
            stamps.setAlias(ours.equals(theirs) ? null : theirs);
        }
        if (edit.next() != null && !theirs.ref().equals(after)) {
            history.bury(new Tombstone(theirs.ref(), theirs.since() + 1, ours, edit.ends()));
        }
    }

    private void delete(Edit edit, Match first, Item.@Nullable Link link, Locator locator, UidScheme scheme) {
        Match match = first;
        long bornAfter = -1;
        // The source will also drop whatever this side has created under that key between the two deletes.
        for (Tombstone earlier = match.deletion();
                earlier != null && earlier.stamp() < edit.stamp() && earlier.stamp() > bornAfter;
                earlier = match.deletion()) {
            bornAfter = earlier.stamp();
            match = locator.locate(new Address(earlier.ref(), bornAfter), link);
        }
        Item item = match.item();
        if (item == null) {
            giveUp(edit, match);
        } else if (item.stamps().born() > edit.stamp()) {
            removeOlderFields(item, edit.stamp());
        } else if (item.stamps().born() >= bornAfter) {
            remove(edit, item, scheme);
        }
        history.bury(new Tombstone(edit.at().ref(), edit.stamp(), null, edit.ends()));
    }

    private void remove(Edit edit, Item item, UidScheme scheme) {
        Stamps stamps = item.stamps();
        Ref ref = item.ref(scheme);
        if (stamps.latest() > edit.born() && !StampClock.sameOrigin(stamps.latest(), edit.stamp())) {
            notes.accept(Note.about(Note.Kind.REMOTE_DELETE_WON, edit.at().ref()));
        }
        if (ref != null && (!ref.equals(edit.at().ref()) || stamps.since() >= edit.stamp())) {
            history.bury(new Tombstone(ref, stamps.since() + 1, null, edit.ends()));
        }
        item.delete();
    }

    /** An entity that was created here after the delete stays, without what it took over from the deleted one. */
    private static void removeOlderFields(Item item, long stamp) {
        Stamps stamps = item.stamps();
        for (Field field : item.content().keySet()) {
            if (stamps.of(field, true) < stamp) {
                item.set(field, null);
            }
        }
    }
}
