package dev.fuze.change.replica;

import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.NodeChange;
import dev.fuze.change.PropertyChange;
import dev.fuze.change.RelationshipChange;
import dev.fuze.change.replica.Edit.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entity's change as one outlet's txData shows it. */
record Views(Outlet outlet, int index) {

    /** Null if nothing changed that the outlet carries. */
    @Nullable
    EntityChange changed(Subject subject) {
        List<PropertyChange> properties = subject.change.properties();
        if (outlet.isSelective()) {
            properties = properties.stream()
                    .filter(property -> outlet.carries(Field.property(property.key())))
                    .toList();
        }
        List<String> before = subject.labels(true);
        List<String> after = subject.labels(false);
        if (subject.exists(true) && subject.exists(false) && properties.isEmpty() && before.equals(after)) {
            return null;
        }
        return view(subject, subject.change.effect(), before, after, properties, keys(subject, subject.exists(true)));
    }

    /** Created, with no old values. */
    EntityChange whole(Subject subject, List<Write> writes) {
        List<PropertyChange> properties = writes.stream()
                .filter(write -> !write.field().isLabel() && write.value() != null)
                .map(write -> new PropertyChange(write.field().name(), null, write.value()))
                .toList();
        return view(subject, Effect.CREATED, List.of(), subject.labels(false), properties, Map.of());
    }

    /** Deleted, with nothing but what names it. */
    EntityChange removed(Subject subject) {
        return view(subject, Effect.DELETED, subject.labels(true), List.of(), List.of(), keys(subject, true));
    }

    List<NodeChange> ends(Subject subject) {
        List<NodeChange> ends = new ArrayList<>(subject.ends.size());
        for (Subject end : subject.ends) {
            boolean isBefore = end.before.get(index).isSelected() && !end.enters(index);
            List<String> labels = end.labels(isBefore);
            ends.add(new NodeChange(end.change.id(), Effect.UNCHANGED, labels, labels, List.of(), keys(end, isBefore)));
        }
        return ends;
    }

    private Map<String, Object> keys(Subject subject, boolean isBefore) {
        Map<String, Object> keys = new HashMap<>(2);
        for (String key : outlet.scheme().keys()) {
            keys.computeIfAbsent(key, absent -> subject.keyValue(key, isBefore));
        }
        return keys;
    }

    private static EntityChange view(
            Subject subject,
            Effect effect,
            List<String> before,
            List<String> after,
            List<PropertyChange> properties,
            Map<String, Object> keys) {
        return subject.change instanceof RelationshipChange link
                ? new RelationshipChange(link.id(), effect, link.type(), link.startId(), link.endId(), properties, keys)
                : new NodeChange(subject.change.id(), effect, before, after, properties, keys);
    }
}
