package dev.fuze.change.replica;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.change.Change;
import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.NodeChange;
import dev.fuze.change.PropertyChange;
import dev.fuze.change.RelationshipChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A graph in memory, on which the rules of replication run without a server. */
final class MemoryGraph implements Replica {
    final class Entity implements Item {
        private final long id = ++lastId;
        private final @Nullable Link link;
        private final Map<Field, Object> content = new LinkedHashMap<>();
        private @Nullable Object stamps;

        Entity(@Nullable Link link) {
            this.link = link;
        }

        @Override
        public long id() {
            return id;
        }

        @Override
        public @Nullable Link link() {
            return link;
        }

        @Override
        public List<String> labels() {
            return labelsIn(content);
        }

        @Override
        public @Nullable Object get(Field field) {
            return content.get(field);
        }

        @Override
        public void set(Field field, @Nullable Object value) {
            content.compute(field, (_, _) -> value);
        }

        @Override
        public Map<Field, Object> content() {
            return new LinkedHashMap<>(content);
        }

        @Override
        public Stamps stamps() {
            return Stamps.read(stamps);
        }

        @Override
        public void stamp(Stamps newer) {
            stamps = newer.stored();
        }

        @Override
        public List<Item> relationships() {
            return all(true).stream()
                    .filter(item ->
                            equals(item.link().start()) || equals(item.link().end()))
                    .toList();
        }

        @Override
        public void lock() {}

        @Override
        public void delete() {
            live.removeAll(relationships());
            live.remove(this);
        }

        @Override
        public String toString() {
            var fields = new TreeMap<String, Object>();
            content.forEach((field, value) -> fields.put(field.toString(), value));
            return link == null ? fields.toString() : link.start() + "-" + fields + "->" + link.end();
        }
    }

    private final Map<Long, Item> ever = new HashMap<>();
    private final List<Item> live = new ArrayList<>();
    private long lastId;

    List<Item> all(boolean relationships) {
        return live.stream()
                .filter(item -> (item.link() != null) == relationships)
                .toList();
    }

    List<String> lines() {
        return live.stream().map(Item::toString).sorted().toList();
    }

    /** Runs a transaction, and says what it changed. */
    Change change(Runnable transaction) {
        var before = new HashMap<Item, Map<Field, Object>>();
        live.forEach(item -> before.put(item, item.content()));
        var involved = new LinkedHashSet<>(live);
        transaction.run();
        involved.addAll(live);
        var nodes = new LinkedHashMap<Item, NodeChange>();
        var relationships = new ArrayList<RelationshipChange>();
        var ends = new HashSet<Item>();
        for (Item item : involved) {
            EntityChange change = diff(item, before.get(item), live.contains(item) ? item.content() : null);
            if (change instanceof NodeChange node) {
                nodes.put(item, node);
            } else if (change.effect() != Effect.UNCHANGED) {
                relationships.add((RelationshipChange) change);
                ends.addAll(List.of(item.link().start(), item.link().end()));
            }
        }
        nodes.entrySet()
                .removeIf(node -> node.getValue().effect() == Effect.UNCHANGED && !ends.contains(node.getKey()));
        return new Change(0, Map.of(), List.copyOf(nodes.values()), relationships);
    }

    private static EntityChange diff(Item item, @Nullable Map<Field, Object> old, @Nullable Map<Field, Object> now) {
        Effect effect = old == null
                ? Effect.CREATED
                : now == null ? Effect.DELETED : old.equals(now) ? Effect.UNCHANGED : Effect.UPDATED;
        Map<Field, Object> before = requireNonNullElse(old, Map.of());
        Map<Field, Object> after = requireNonNullElse(now, Map.of());
        var changed = new ArrayList<PropertyChange>();
        var kept = new HashMap<String, Object>();
        Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(field -> !field.isLabel())
                .forEach(field -> {
                    if (Objects.equals(before.get(field), after.get(field))) {
                        kept.put(field.name(), after.get(field));
                    } else {
                        changed.add(new PropertyChange(field.name(), before.get(field), after.get(field)));
                    }
                });
        Item.Link link = item.link();
        return link == null
                ? new NodeChange(item.id(), effect, labelsIn(before), labelsIn(after), changed, kept)
                : new RelationshipChange(
                        item.id(),
                        effect,
                        link.type(),
                        link.start().id(),
                        link.end().id(),
                        changed,
                        kept);
    }

    private static List<String> labelsIn(Map<Field, Object> content) {
        return content.keySet().stream().filter(Field::isLabel).map(Field::name).toList();
    }

    @Override
    public List<Item> find(Ref ref) {
        return all(ref.isRelationship()).stream()
                .filter(item -> ref.value().equals(item.get(Field.property(ref.key()))))
                .filter(item -> ref.isRelationship()
                        || (ref.group().isEmpty()
                                ? item.labels().isEmpty()
                                : item.labels().contains(ref.group())))
                .toList();
    }

    @Override
    public Item get(boolean isRelationship, long id) {
        return ever.get(id);
    }

    @Override
    public Item create(Item.@Nullable Link link) {
        var entity = new Entity(link);
        ever.put(entity.id(), entity);
        live.add(entity);
        return entity;
    }

    @Override
    public void settle() {}

    @Override
    public Set<Long> matching(String predicate, boolean isRelationship, List<Long> ids, boolean before) {
        throw new UnsupportedOperationException("Cypher needs a server");
    }
}
