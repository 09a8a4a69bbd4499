package dev.fuze.plugin;

import dev.fuze.change.replica.Field;
import dev.fuze.change.replica.Item;
import dev.fuze.change.replica.Ref;
import dev.fuze.change.replica.Replica;
import dev.fuze.change.replica.Selection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.ResourceIterator;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

/** Neo4j's graph as a {@link Replica}, in one transaction. */
final class StoredGraph implements Replica {
    private final Map<Item, Map<Field, Object>> postponed = new LinkedHashMap<>();
    private final GraphDatabaseService database;
    private final Transaction transaction;
    private final BareNodes bareNodes;
    private final boolean locks;

    /** {@code locks} says that what is found is about to be written. */
    StoredGraph(GraphDatabaseService database, Transaction transaction, boolean locks) {
        this.database = database;
        this.transaction = transaction;
        this.bareNodes = new BareNodes(transaction);
        this.locks = locks;
    }

    @Override
    public List<Item> find(Ref ref) {
        OwnNodes.requireNotReserved(ref.group(), true);
        Object value = GraphValues.toProperty(ref.value());
        List<Item> found = new ArrayList<>(1);
        if (ref.group().isEmpty()) {
            bareNodes.find(ref.key(), ref.value()).forEach(node -> found.add(item(node)));
        } else {
            try (ResourceIterator<? extends Entity> entities = ref.isRelationship()
                    ? transaction.findRelationships(RelationshipType.withName(ref.group()), ref.key(), value)
                    : transaction.findNodes(Label.label(ref.group()), ref.key(), value)) {
                entities.forEachRemaining(entity -> found.add(item(entity)));
            }
        }
        found.removeIf(item -> locks && !isStill(item, ref));
        return found;
    }

    /** Whoever held the lock may have deleted it or changed its key, and has then left a tombstone. */
    private boolean isStill(Item item, Ref ref) {
        try {
            Object seen = item.get(Field.property(ref.key()));
            item.lock();
            return Kernel.exists(transaction, ref.isRelationship(), item.id())
                    && seen != null
                    && seen.equals(item.get(Field.property(ref.key())))
                    && (ref.isRelationship() || ref.group().isEmpty() || item.get(Field.label(ref.group())) != null);
        } catch (NotFoundException e) {
            return false;
        }
    }

    @Override
    public Item get(boolean isRelationship, long id) {
        return item(Kernel.entity(transaction, isRelationship, id));
    }

    @Override
    public Item create(Item.@Nullable Link link) {
        if (link == null) {
            return item(transaction.createNode());
        }
        return item(Kernel.node(transaction, link.start().id())
                .createRelationshipTo(
                        Kernel.node(transaction, link.end().id()), RelationshipType.withName(link.type())));
    }

    /** Another transaction sees what has been committed, which for entities that this one has locked is their old state. */
    @Override
    public Set<Long> matching(String predicate, boolean isRelationship, List<Long> ids, boolean before) {
        if (before) {
            try (Transaction other = database.beginTx()) {
                return new StoredGraph(database, other, false).matching(predicate, isRelationship, ids, false);
            }
        }
        List<Entity> entities = ids.stream()
                .filter(id -> Kernel.exists(transaction, isRelationship, id))
                .map(id -> Kernel.entity(transaction, isRelationship, id))
                .toList();
        Set<Long> matching = new HashSet<>();
        try (Result result =
                transaction.execute(Selection.query(predicate, isRelationship), Map.of("entities", entities))) {
            result.<Entity>columnAs(result.columns().get(0))
                    .forEachRemaining(entity -> matching.add(Kernel.id(entity)));
        }
        return matching;
    }

    @Override
    public void settle() {
        postponed.forEach((item, fields) -> fields.forEach(((StoredItem) item)::write));
        postponed.clear();
    }

    Item item(Entity entity) {
        return new StoredItem(this, entity);
    }

    Transaction transaction() {
        return transaction;
    }

    BareNodes bareNodes() {
        return bareNodes;
    }

    void postpone(Item item, Field field, Object value) {
        postponed.computeIfAbsent(item, absent -> new LinkedHashMap<>()).put(field, value);
    }

    Map<Field, Object> postponed(Item item) {
        return postponed.isEmpty() ? Map.of() : postponed.getOrDefault(item, Map.of());
    }
}
