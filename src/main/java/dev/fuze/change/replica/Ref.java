package dev.fuze.change.replica;

import static java.util.Objects.requireNonNull;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import dev.fuze.change.JsonValues;
import dev.fuze.change.UidScheme;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an entity is looked up by in any database.
 *
 * @param group a relationship's type; or one of a node's labels, and empty if it has none
 */
public record Ref(boolean isRelationship, String group, String key, Object value) {

    /** Null if the node has no usable key. */
    public static @Nullable Ref ofNode(
            UidScheme scheme, List<String> labels, Function<String, @Nullable Object> properties) {
        for (String label : scheme.labels()) {
            if (labels.contains(label)) {
                return of(false, label, scheme, properties);
            }
        }
        // Not the first label, as in txData: each database has its own order of labels.
        return of(false, labels.isEmpty() ? "" : Collections.min(labels), scheme, properties);
    }

    /** Null if the relationship has no usable key. */
    public static @Nullable Ref ofRelationship(
            UidScheme scheme, String type, Function<String, @Nullable Object> properties) {
        return of(true, type, scheme, properties);
    }

    private static @Nullable Ref of(
            boolean isRelationship, String group, UidScheme scheme, Function<String, @Nullable Object> properties) {
        for (String key : scheme.keys()) {
            Object value = properties.apply(key);
            if (value != null && !value.equals("") && !value.getClass().isArray()) {
                return new Ref(isRelationship, group, key, value);
            }
        }
        return null;
    }

    static Ref read(Decoder in) {
        return new Ref(in.flag(), in.name(), in.name(), requireNonNull(in.value()));
    }

    void write(Encoder out) {
        out.flag(isRelationship).name(group).name(key).value(value);
    }

    /** The uid, as txData spells it. */
    @Override
    public String toString() {
        return "`" + group + "`:`" + key + "`:`" + JsonValues.of(value) + "`";
    }
}
