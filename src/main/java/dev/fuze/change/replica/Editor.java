package dev.fuze.change.replica;

import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.RelationshipChange;
import dev.fuze.change.replica.Edit.Kind;
import dev.fuze.change.replica.Edit.Write;
import dev.fuze.change.replica.Subject.Sight;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Decides what one outlet sends about each entity of a transaction. Nothing that it does not select gets past here. */
final class Editor {
    private final Outlet outlet;
    private final int index;
    private final long stamp;
    private final Views views;

    Editor(Outlet outlet, int index, long stamp) {
        this.outlet = outlet;
        this.index = index;
        this.stamp = stamp;
        this.views = new Views(outlet, index);
    }

    Piece pieceFor(Subject subject) {
        Sight before = subject.before.get(index);
        Sight after = subject.after.get(index);
        if (subject.leaves(index)) {
            Edit edit = new Edit(
                    Kind.DELETE,
                    subject.address(index, true),
                    null,
                    subject.endAddresses(index, true),
                    stamp,
                    subject.old.latest(),
                    List.of());
            return piece(subject, edit, subject.is(Effect.DELETED) ? views.changed(subject) : views.removed(subject));
        } else if (subject.enters(index)) {
            List<Write> writes = whole(subject, List.of());
            return piece(subject, edit(Kind.COPY, subject, false, writes), views.whole(subject, writes));
        } else if (after.isShared() && subject.is(Effect.CREATED)) {
            return piece(subject, edit(Kind.CREATE, subject, false, changes(subject)), views.changed(subject));
        } else if (after.isShared()) {
            return piece(subject, update(subject), views.changed(subject));
        } else if (subject.is(Effect.UNCHANGED) || !(before.isSelected() || after.isSelected())) {
            return Piece.NOTHING;
        }
        return keyless(subject, before, after);
    }

    /** The entity as it is. */
    Piece copyOf(Subject subject) {
        Sight sight = subject.after.get(index);
        if (!sight.isShared()) {
            return sight.isSelected() ? new Piece(null, null, List.of(), describe(subject)) : Piece.NOTHING;
        }
        List<Write> writes = whole(subject, List.of());
        return piece(subject, edit(Kind.COPY, subject, true, writes), views.whole(subject, writes));
    }

    /** An entity from before replication is sent whole when it is first touched, since the target may lack it. */
    private @Nullable Edit update(Subject subject) {
        List<Write> changes = changes(subject);
        if (subject.old.isUnsent()) {
            return edit(Kind.COPY, subject, true, whole(subject, changes));
        }
        Edit edit = edit(Kind.UPDATE, subject, true, changes);
        return changes.isEmpty() && edit.next() == null ? null : edit;
    }

    /** A node that loses its key still gets this last edit. */
    private Piece keyless(Subject subject, Sight before, Sight after) {
        Edit last = before.isShared() && subject.ends.isEmpty()
                ? new Edit(Kind.UPDATE, subject.address(index, true), null, null, stamp, 0, changes(subject))
                : null;
        boolean crosses = subject.is(Effect.UPDATED) && before.isSelected() != after.isSelected();
        return new Piece(last, crosses ? null : views.changed(subject), views.ends(subject), describe(subject));
    }

    private Piece piece(Subject subject, @Nullable Edit edit, @Nullable EntityChange view) {
        return new Piece(edit, view, views.ends(subject), null);
    }

    private Edit edit(Kind kind, Subject subject, boolean isKnown, List<Write> writes) {
        Address next = subject.address(index, false);
        Address at = isKnown ? subject.address(index, true) : next;
        return new Edit(
                kind,
                at,
                at.equals(next) ? null : next,
                subject.endAddresses(index, false),
                stamp,
                subject.stamps.born(),
                writes);
    }

    private List<Write> changes(Subject subject) {
        List<Write> writes = new ArrayList<>();
        subject.forEachChange((field, before, after) -> {
            if (outlet.carries(field)) {
                writes.add(new Write(field, after, stamp, subject.old.of(field, before != null)));
            }
        });
        return writes;
    }

    /** The names of fields that were removed earlier may date from when the entity was not selected. */
    private List<Write> whole(Subject subject, List<Write> changes) {
        Map<Field, Write> writes = new LinkedHashMap<>();
        BiConsumer<Field, @Nullable Object> copy = (field, value) -> {
            long written = subject.stamps.of(field, value != null);
            if (outlet.carries(field)) {
                writes.putIfAbsent(field, new Write(field, value, written, written));
            }
        };
        subject.item.content().forEach(copy);
        if (!outlet.isSelective()) {
            subject.stamps.fields().forEach(field -> copy.accept(field, null));
        }
        changes.forEach(write -> writes.put(write.field(), write));
        return new ArrayList<>(writes.values());
    }

    private String describe(Subject subject) {
        long id = subject.change.id();
        if (subject.change instanceof RelationshipChange link) {
            return "relationship :" + link.type() + " with id " + id;
        }
        List<String> labels = subject.labels(!subject.after.get(index).isSelected());
        return "node " + (labels.isEmpty() ? "" : ":" + String.join(":", labels) + " ") + "with id " + id;
    }
}
