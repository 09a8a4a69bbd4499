package dev.fuze.change.replica;

import dev.fuze.change.UidScheme;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A node or a relationship in a {@link Replica}. Two that stand for the same entity are equal. */
public interface Item {
    long id();

    /** Null for a node. */
    @Nullable
    Link link();

    List<String> labels();

    @Nullable
    Object get(Field field);

    /** Null removes the field. */
    void set(Field field, @Nullable Object value);

    /** Labels and properties, without Fuze's own. */
    Map<Field, Object> content();

    /** A copy, which {@link #stamp} stores. */
    Stamps stamps();

    void stamp(Stamps stamps);

    /** A node's relationships. */
    List<Item> relationships();

    /** Keeps other transactions from changing it until this one ends. */
    void lock();

    /** A node's relationships go with it. */
    void delete();

    default @Nullable Ref ref(UidScheme scheme) {
        Link link = link();
        Function<String, @Nullable Object> properties = key -> get(Field.property(key));
        return link == null
                ? Ref.ofNode(scheme, labels(), properties)
                : Ref.ofRelationship(scheme, link.type(), properties);
    }

    /** What makes an item a relationship. */
    record Link(String type, Item start, Item end) {}
}
