package dev.fuze.plugin;

import dev.fuze.change.replica.Field;
import dev.fuze.change.replica.Item;
import dev.fuze.change.replica.Stamps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.ConstraintViolationException;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;

/** One of Neo4j's entities as an {@link Item}. */
record StoredItem(StoredGraph graph, Entity entity) implements Item {
    @Override
    public long id() {
        return Kernel.id(entity);
    }

    @Override
    public @Nullable Link link() {
        return entity instanceof Relationship link
                ? new Link(link.getType().name(), graph.item(link.getStartNode()), graph.item(link.getEndNode()))
                : null;
    }

    @Override
    public List<String> labels() {
        List<String> labels = new ArrayList<>(2);
        if (entity instanceof Node node) {
            node.getLabels().forEach(label -> labels.add(label.name()));
            graph.postponed(this).keySet().stream().filter(Field::isLabel).forEach(label -> labels.add(label.name()));
        }
        return labels;
    }

    @Override
    public @Nullable Object get(Field field) {
        Object waiting = graph.postponed(this).get(field);
        if (waiting != null) {
            return waiting;
        } else if (field.isLabel()) {
            return ((Node) entity).hasLabel(Label.label(field.name())) ? true : null;
        }
        return GraphValues.fromNeo4j(entity.getProperty(field.name(), null));
    }

    /** A unique value may be freed by a later edit of the same transaction, as when two nodes swap theirs. */
    @Override
    public void set(Field field, @Nullable Object value) {
        OwnNodes.requireNotReserved(field.name(), field.isLabel());
        try {
            write(field, value);
        } catch (ConstraintViolationException e) {
            if (value == null) {
                throw e;
            }
            write(field, null);
            graph.postpone(this, field, value);
        }
    }

    void write(Field field, @Nullable Object value) {
        if (field.isLabel() && value == null) {
            ((Node) entity).removeLabel(Label.label(field.name()));
        } else if (field.isLabel()) {
            ((Node) entity).addLabel(Label.label(field.name()));
        } else if (value == null) {
            entity.removeProperty(field.name());
        } else {
            entity.setProperty(field.name(), GraphValues.toProperty(value));
        }
        if (entity instanceof Node node) {
            graph.bareNodes().notice(node);
        }
    }

    @Override
    public Map<Field, Object> content() {
        Map<Field, Object> content = new LinkedHashMap<>();
        labels().forEach(label -> content.put(Field.label(label), true));
        GraphValues.fromNeo4j(entity.getAllProperties()).forEach((key, value) -> {
            if (!OwnNodes.isHiddenKey(key)) {
                content.put(Field.property(key), value);
            }
        });
        return content;
    }

    @Override
    public Stamps stamps() {
        return Stamps.read(entity.getProperty(Stamps.PROPERTY, null));
    }

    @Override
    public void stamp(Stamps stamps) {
        entity.setProperty(Stamps.PROPERTY, stamps.stored());
    }

    @Override
    public List<Item> relationships() {
        return ((Node) entity)
                .getRelationships().stream()
                        .filter(link -> !OwnNodes.isHidden(link))
                        .map(graph::item)
                        .toList();
    }

    @Override
    public void lock() {
        graph.transaction().acquireWriteLock(entity);
    }

    @Override
    public void delete() {
        if (entity instanceof Node node) {
            node.getRelationships().stream().toList().forEach(Relationship::delete);
        }
        entity.delete();
    }
}
