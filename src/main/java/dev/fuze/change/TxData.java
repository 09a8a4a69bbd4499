package dev.fuze.change;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/** The txData document as a view of a {@link Change}: maps, lists and JSON's scalars, each section built when read. */
public final class TxData {

    private static final List<String> SECTIONS = List.of(
            "transactionId",
            "commitTime",
            "createdNodes",
            "deletedNodes",
            "createdRelationships",
            "deletedRelationships",
            "assignedLabels",
            "removedLabels",
            "assignedNodeProperties",
            "removedNodeProperties",
            "assignedRelationshipProperties",
            "removedRelationshipProperties");
    private static final List<String> RELATIONSHIP = List.of("uidOfStartNode", "uidOfEndNode", "type", "action");
    private static final List<String> LABEL = List.of("nodeUid", "action");
    private static final List<String> PROPERTY = List.of("key", "value", "oldValue", "type", "action");
    private static final List<String> RELATIONSHIP_PROPERTIES =
            List.of("uidOfStartNode", "uidOfEndNode", "propertyChanges");

    private enum Action {
        ADDED,
        REMOVED
    }

    private final Change change;
    private final UidScheme scheme;
    private final Map<Long, String> nodeUids = new HashMap<>();

    private TxData(Change change, UidScheme scheme) {
        this.change = change;
        this.scheme = scheme;
        change.nodes().forEach(node -> nodeUids.put(node.id(), scheme.uid(node)));
    }

    /** The result is for one thread. */
    public static Map<String, Object> of(Change change, UidScheme scheme, long transactionId) {
        TxData view = new TxData(change, scheme);
        List<Object> values = new ArrayList<>(List.of(transactionId, change.commitTime()));
        for (Function<Action, Object> section : List.<Function<Action, Object>>of(
                view::nodes, view::relationships, view::labels, view::nodeProperties, view::relationshipProperties)) {
            for (Action action : Action.values()) {
                values.add((Supplier<Object>) () -> section.apply(action));
            }
        }
        return new FixedMap(SECTIONS, values.toArray());
    }

    private Object nodes(Action action) {
        Map<String, Object> section = new LinkedHashMap<>();
        Map<String, String> entry = Map.of("action", action.name());
        for (NodeChange node : change.nodes()) {
            if (node.effect() == effectOf(action)) {
                section.put(nodeUid(node.id()), entry);
            }
        }
        return section;
    }

    private Object relationships(Action action) {
        Map<String, Object> section = new LinkedHashMap<>();
        for (RelationshipChange link : change.relationships()) {
            if (link.effect() == effectOf(action)) {
                section.put(
                        scheme.uid(link),
                        new FixedMap(
                                RELATIONSHIP,
                                nodeUid(link.startId()),
                                nodeUid(link.endId()),
                                link.type(),
                                action.name()));
            }
        }
        return section;
    }

    private Object labels(Action action) {
        Map<String, List<Object>> byLabel = new LinkedHashMap<>();
        Map<String, List<Object>> byUid = new LinkedHashMap<>();
        for (NodeChange node : change.nodes()) {
            String uid = nodeUid(node.id());
            for (String label : action == Action.ADDED ? node.addedLabels() : node.removedLabels()) {
                listAt(byLabel, label).add(new FixedMap(LABEL, uid, action.name()));
                listAt(byUid, uid).add(label);
            }
        }
        return new FixedMap(List.of("byLabel", "byUid"), byLabel, byUid);
    }

    private Object nodeProperties(Action action) {
        PropertyViews views = new PropertyViews(action);
        for (NodeChange node : change.nodes()) {
            List<String> labels = node.effect() == Effect.DELETED ? node.labelsBefore() : node.labelsAfter();
            views.add(node, nodeUid(node.id()), labels);
        }
        return new FixedMap(List.of("byLabel", "byKey", "byUid"), views.byGroup, views.byKey, views.byUid);
    }

    private Object relationshipProperties(Action action) {
        PropertyViews views = new PropertyViews(action);
        Map<String, Object> byUid = new LinkedHashMap<>();
        for (RelationshipChange link : change.relationships()) {
            String uid = scheme.uid(link);
            views.add(link, uid, List.of(link.type()));
            List<Object> changes = views.byUid.get(uid);
            if (changes != null) {
                byUid.putIfAbsent(
                        uid,
                        new FixedMap(RELATIONSHIP_PROPERTIES, nodeUid(link.startId()), nodeUid(link.endId()), changes));
            }
        }
        return new FixedMap(List.of("byType", "byKey", "byUid"), views.byGroup, views.byKey, byUid);
    }

    private String nodeUid(long id) {
        return Objects.requireNonNull(nodeUids.get(id), "The change lacks an end of one of its relationships");
    }

    private static Effect effectOf(Action action) {
        return action == Action.ADDED ? Effect.CREATED : Effect.DELETED;
    }

    private static List<Object> listAt(Map<String, List<Object>> lists, String key) {
        return lists.computeIfAbsent(key, absent -> new ArrayList<>(2));
    }

    /** The three ways in which one section lists the same property changes. */
    private static final class PropertyViews {

        private final Map<String, Map<String, List<Object>>> byGroup = new LinkedHashMap<>();
        private final Map<String, List<Object>> byKey = new LinkedHashMap<>();
        private final Map<String, List<Object>> byUid = new LinkedHashMap<>();
        private final Action action;

        PropertyViews(Action action) {
            this.action = action;
        }

        void add(EntityChange entity, String uid, List<String> groups) {
            for (PropertyChange property : entity.properties()) {
                if ((property.after() != null) == (action == Action.ADDED)) {
                    Object entry = entry(property);
                    listAt(byKey, property.key()).add(uid);
                    listAt(byUid, uid).add(entry);
                    for (String group : groups) {
                        listAt(byGroup.computeIfAbsent(group, absent -> new LinkedHashMap<>()), uid)
                                .add(entry);
                    }
                }
            }
        }

        private Object entry(PropertyChange property) {
            Object before = property.before();
            Object after = property.after();
            return new FixedMap(
                    PROPERTY,
                    property.key(),
                    after == null ? null : JsonValues.of(after),
                    before == null ? null : JsonValues.of(before),
                    after == null ? null : JsonValues.typeName(after),
                    action.name());
        }
    }
}
