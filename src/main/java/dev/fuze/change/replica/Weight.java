package dev.fuze.change.replica;

import dev.fuze.change.EntityChange;
import dev.fuze.change.NodeChange;
import dev.fuze.change.PropertyChange;
import dev.fuze.change.RelationshipChange;
import dev.fuze.change.UidScheme;
import java.lang.reflect.Array;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An upper bound on what a piece adds to a message's JSON, found without writing that. */
final class Weight {
    /** The keys and punctuation around one property change, label or entity. */
    private static final int ENTRY = 90;

    private static final int NUMBER = 25;
    private static final int POINT_OR_TIME = 130;
    private static final int ESCAPE = 6;

    private Weight() {}

    static long of(Piece piece, UidScheme scheme) {
        long bytes = 2 * of(piece.keyless());
        Edit edit = piece.edit();
        if (edit != null) {
            bytes += 2 * of(edit);
        }
        EntityChange view = piece.view();
        if (view instanceof NodeChange node) {
            long uid = of(scheme.uid(node));
            long labels = 0;
            Set<String> all = new HashSet<>(node.labelsBefore());
            all.addAll(node.labelsAfter());
            for (String label : all) {
                labels += ENTRY + 2 * of(label) + 3 * uid;
            }
            bytes += 4 * uid + labels + properties(view, uid, 1 + all.size());
        } else if (view instanceof RelationshipChange link) {
            long uid = of(scheme.uid(link));
            for (NodeChange end : piece.ends()) {
                bytes += 3 * of(scheme.uid(end));
            }
            bytes += 3 * ENTRY + 8 * uid + properties(view, uid, 2);
        }
        return bytes;
    }

    private static long properties(EntityChange view, long uid, int repeats) {
        long bytes = 0;
        for (PropertyChange property : view.properties()) {
            long key = of(property.key());
            bytes += uid + key + repeats * (ENTRY + key + of(property.before()) + of(property.after()));
        }
        return bytes;
    }

    private static long of(Edit edit) {
        long bytes = of(edit.at()) + of(edit.next());
        Address.Ends ends = edit.ends();
        if (ends != null) {
            bytes += of(ends.start()) + of(ends.end());
        }
        for (Edit.Write write : edit.writes()) {
            bytes += NUMBER + of(write.value());
        }
        return bytes;
    }

    private static long of(@Nullable Object value) {
        if (value == null) {
            return 0;
        } else if (value instanceof String text) {
            long bytes = 2;
            for (int i = 0; i < text.length(); i++) {
                char next = text.charAt(i);
                bytes += next < ' ' || next > '~' || next == '"' || next == '\\' ? ESCAPE : 1;
            }
            return bytes;
        } else if (value instanceof Address address) {
            return NUMBER + of(address.ref().value());
        } else if (value instanceof byte[] bytes) {
            return 4 + bytes.length * 4L / 3;
        } else if (value.getClass().isArray()) {
            long bytes = 2;
            for (int i = Array.getLength(value) - 1; i >= 0; i--) {
                bytes += 1 + of(Array.get(value, i));
            }
            return bytes;
        }
        return value instanceof Number || value instanceof Boolean ? NUMBER : POINT_OR_TIME;
    }
}
