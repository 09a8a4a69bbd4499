package dev.fuze.change.replica;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A graph, as one open transaction sees it. */
public interface Replica {
    /** The entities that have this label or type and this property. */
    List<Item> find(Ref ref);

    Item get(boolean isRelationship, long id);

    /** A node, for null. */
    Item create(Item.@Nullable Link link);

    /** Makes the writes that a uniqueness constraint has put off, or fails if they still clash. */
    void settle();

    /** The ids among these for which a Cypher predicate holds: now, or before this transaction. */
    Set<Long> matching(String predicate, boolean isRelationship, List<Long> ids, boolean before);
}
