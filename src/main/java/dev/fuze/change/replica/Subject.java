package dev.fuze.change.replica;

import static java.util.Objects.requireNonNull;

import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.NodeChange;
import dev.fuze.change.PropertyChange;
import dev.fuze.change.RelationshipChange;
import dev.fuze.change.UidScheme;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One entity that a transaction concerns, on its way to becoming edits. */
final class Subject {
    /** The entity on one side of the transaction, as one outlet sees it. It is shared if it and its ends have keys. */
    record Sight(boolean isSelected, @Nullable Ref ref, boolean isShared) {
        static final Sight NONE = new Sight(false, null, false);
    }

    final EntityChange change;
    final Item item;
    /** By outlet. */
    final List<Sight> before = new ArrayList<>(1);

    final List<Sight> after = new ArrayList<>(1);
    final Stamps old;
    /** A relationship's start and end. */
    List<Subject> ends = List.of();

    Stamps stamps;

    Subject(EntityChange change, Item item, Stamps old) {
        this.change = change;
        this.item = item;
        this.old = old;
        this.stamps = old;
    }

    /** An entity as it is, with the properties that may be its key. */
    static Subject unchanged(Item item, Set<String> keys) {
        Map<String, Object> kept = new HashMap<>();
        for (String key : keys) {
            kept.computeIfAbsent(key, absent -> item.get(Field.property(key)));
        }
        Item.Link link = item.link();
        List<String> labels = item.labels();
        EntityChange change = link == null
                ? new NodeChange(item.id(), Effect.UNCHANGED, labels, labels, List.of(), kept)
                : new RelationshipChange(
                        item.id(),
                        Effect.UNCHANGED,
                        link.type(),
                        link.start().id(),
                        link.end().id(),
                        List.of(),
                        kept);
        return new Subject(change, item, item.stamps());
    }

    boolean is(Effect effect) {
        return change.effect() == effect;
    }

    boolean exists(boolean isBefore) {
        return !is(isBefore ? Effect.CREATED : Effect.DELETED);
    }

    List<Sight> sights(boolean isBefore) {
        return isBefore ? before : after;
    }

    List<String> labels(boolean isBefore) {
        if (change instanceof NodeChange node) {
            return isBefore ? node.labelsBefore() : node.labelsAfter();
        }
        return List.of();
    }

    @Nullable
    Object keyValue(String key, boolean isBefore) {
        for (PropertyChange property : change.properties()) {
            if (property.key().equals(key)) {
                return isBefore ? property.before() : property.after();
            }
        }
        return change.keptProperties().get(key);
    }

    @Nullable
    Ref ref(UidScheme scheme, boolean isBefore) {
        return change instanceof RelationshipChange link
                ? Ref.ofRelationship(scheme, link.type(), key -> keyValue(key, isBefore))
                : Ref.ofNode(scheme, labels(isBefore), key -> keyValue(key, isBefore));
    }

    /** The fields that the transaction wrote, with their values before and after it. */
    void forEachChange(FieldChange consumer) {
        if (change instanceof NodeChange node) {
            node.addedLabels().forEach(label -> consumer.accept(Field.label(label), null, true));
            node.removedLabels().forEach(label -> consumer.accept(Field.label(label), true, null));
        }
        for (PropertyChange property : change.properties()) {
            consumer.accept(Field.property(property.key()), property.before(), property.after());
        }
    }

    /** It existed, but this outlet's target has not had it. */
    boolean enters(int outlet) {
        return !is(Effect.CREATED)
                && !before.get(outlet).isShared()
                && after.get(outlet).isShared();
    }

    boolean leaves(int outlet) {
        return before.get(outlet).isShared() && !after.get(outlet).isSelected();
    }

    Address address(int outlet, boolean isBefore) {
        if (isBefore && old.alias() != null) {
            return old.alias();
        }
        return new Address(requireNonNull(sights(isBefore).get(outlet).ref()), (isBefore ? old : stamps).since());
    }

    Address.@Nullable Ends endAddresses(int outlet, boolean isBefore) {
        return ends.isEmpty()
                ? null
                : new Address.Ends(
                        ends.get(0).address(outlet, isBefore), ends.get(1).address(outlet, isBefore));
    }

    interface FieldChange {
        void accept(Field field, @Nullable Object before, @Nullable Object after);
    }
}
