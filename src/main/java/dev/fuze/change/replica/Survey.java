package dev.fuze.change.replica;

import static java.util.Objects.requireNonNull;

import dev.fuze.change.Change;
import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.NodeChange;
import dev.fuze.change.RelationshipChange;
import dev.fuze.change.replica.Subject.Sight;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Gathers the entities that a transaction concerns, and what each outlet sees of them before and after it. */
final class Survey {
    private final Map<Long, Subject> nodes = new LinkedHashMap<>();
    private final Map<Long, Subject> relationships = new LinkedHashMap<>();
    private final Set<String> keys = new HashSet<>();
    private final Replica graph;
    private final List<Outlet> outlets;

    Survey(Replica graph, List<Outlet> outlets) {
        this.graph = graph;
        this.outlets = outlets;
        outlets.forEach(outlet -> keys.addAll(outlet.scheme().keys()));
    }

    /** A node that enters a selection brings its relationships along. */
    List<Subject> of(Change change, Function<EntityChange, Stamps> oldStamps, Tombstones tombstones) {
        for (NodeChange node : change.nodes()) {
            Item item = graph.get(false, node.id());
            Subject subject = new Subject(node, item, oldStamps.apply(node));
            nodes.put(node.id(), needsLock(subject, tombstones) ? locked(item) : subject);
        }
        for (RelationshipChange link : change.relationships()) {
            relationships.put(link.id(), new Subject(link, graph.get(true, link.id()), oldStamps.apply(link)));
        }
        look(nodes.values(), false);
        for (Subject node : List.copyOf(nodes.values())) {
            if (entersAny(node)) {
                node.item.relationships().forEach(item -> add(item, this::locked));
            }
        }
        return finish();
    }

    /** Entities as they are, with the ends of the relationships among them. */
    List<Subject> of(List<Item> items) {
        items.forEach(item -> add(item, found -> Subject.unchanged(found, keys)));
        return finish();
    }

    private boolean entersAny(Subject subject) {
        for (int outlet = 0; outlet < outlets.size(); outlet++) {
            if (subject.enters(outlet)) {
                return true;
            }
        }
        return false;
    }

    /**
     * The transaction holds no lock on an end that it did not change. That matters if the end is judged or sent, or if
     * another transaction changed its key between the reading of that and of its stamps.
     */
    private boolean needsLock(Subject node, Tombstones tombstones) {
        return node.is(Effect.UNCHANGED)
                && outlets.stream().anyMatch(outlet -> {
                    Ref ref = node.ref(outlet.scheme(), false);
                    return outlet.isSelective()
                            || (ref != null
                                    && (node.old.needsIntroduction()
                                            || !tombstones
                                                    .after(new Address(ref, node.old.since() - 1))
                                                    .isEmpty()));
                });
    }

    private Subject locked(Item item) {
        item.lock();
        return Subject.unchanged(item, keys);
    }

    private void add(Item item, Function<Item, Subject> read) {
        Item.Link link = item.link();
        (link == null ? nodes : relationships).computeIfAbsent(item.id(), absent -> read.apply(item));
        if (link != null) {
            add(link.start(), read);
            add(link.end(), read);
        }
    }

    private List<Subject> finish() {
        look(nodes.values(), false);
        for (Subject subject : relationships.values()) {
            RelationshipChange link = (RelationshipChange) subject.change;
            subject.ends = List.of(requireNonNull(nodes.get(link.startId())), requireNonNull(nodes.get(link.endId())));
        }
        look(relationships.values(), true);
        List<Subject> all = new ArrayList<>(nodes.values());
        all.addAll(relationships.values());
        return all;
    }

    private void look(Collection<Subject> subjects, boolean areRelationships) {
        List<Subject> unseen = new ArrayList<>(subjects);
        unseen.removeIf(subject -> !subject.after.isEmpty());
        for (int outlet = 0; outlet < outlets.size() && !unseen.isEmpty(); outlet++) {
            look(unseen, areRelationships, outlet, true);
            look(unseen, areRelationships, outlet, false);
        }
    }

    private void look(List<Subject> subjects, boolean areRelationships, int outlet, boolean isBefore) {
        Predicate<Subject> selected = subject -> isCandidate(subject, outlet, isBefore);
        String predicate = outlets.get(outlet).selection().predicate(areRelationships);
        if (predicate != null) {
            List<Long> ids = subjects.stream()
                    .filter(selected)
                    .map(subject -> subject.change.id())
                    .toList();
            Set<Long> matching = ids.isEmpty() ? Set.of() : graph.matching(predicate, areRelationships, ids, isBefore);
            selected = subject -> matching.contains(subject.change.id());
        }
        for (Subject subject : subjects) {
            subject.sights(isBefore).add(selected.test(subject) ? sight(subject, outlet, isBefore) : Sight.NONE);
        }
    }

    private boolean isCandidate(Subject subject, int outlet, boolean isBefore) {
        Selection selection = outlets.get(outlet).selection();
        return subject.exists(isBefore)
                && (subject.change instanceof RelationshipChange link
                        ? selection.takesType(link.type()) && endsAre(subject, outlet, isBefore, Sight::isSelected)
                        : selection.takesLabels(subject.labels(isBefore)));
    }

    private Sight sight(Subject subject, int outlet, boolean isBefore) {
        Ref ref = subject.ref(outlets.get(outlet).scheme(), isBefore);
        return new Sight(true, ref, ref != null && endsAre(subject, outlet, isBefore, Sight::isShared));
    }

    private static boolean endsAre(Subject subject, int outlet, boolean isBefore, Predicate<Sight> test) {
        for (Subject end : subject.ends) {
            if (!test.test(end.sights(isBefore).get(outlet))) {
                return false;
            }
        }
        return true;
    }
}
