package dev.fuze.change.replica;

import static java.util.Objects.requireNonNull;

import dev.fuze.change.replica.Edit.Write;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two databases, a page at a time: one describes its entities, and the other says where it differs. */
public final class Comparison {
    /** How a described entity differs here. For a field, the values are the describing side's and this one's. */
    public record Difference(
            Kind kind,
            String entity,
            @Nullable String field,
            @Nullable String theirs,
            @Nullable String ours) {}

    /** What is wrong. */
    public enum Kind {
        ABSENT,
        DIFFERENT,
        AMBIGUOUS_KEY,
        NO_KEY
    }

    private final Replica graph;
    private final Outlet outlet;

    public Comparison(Replica graph, Outlet outlet) {
        this.graph = graph;
        this.outlet = outlet;
    }

    /** The selected ones among these entities. Nothing is written. */
    public Block describe(List<Item> items) {
        Set<Item> wanted = new HashSet<>(items);
        Editor editor = new Editor(outlet, 0, 0);
        return Piece.toBlock(
                outlet.scheme(),
                new Survey(graph, List.of(outlet))
                        .of(items).stream()
                                .filter(subject -> wanted.contains(subject.item))
                                .map(editor::copyOf)
                                .toList());
    }

    public List<Difference> differences(Block described) {
        List<Difference> differences = new ArrayList<>();
        described.keyless().forEach(entity -> differences.add(new Difference(Kind.NO_KEY, entity, null, null, null)));
        for (Edit edit : described.edits()) {
            List<Item> found = find(edit);
            String entity = name(edit);
            if (found.size() == 1) {
                compare(entity, edit, found.get(0), differences);
            } else {
                differences.add(
                        new Difference(found.isEmpty() ? Kind.ABSENT : Kind.AMBIGUOUS_KEY, entity, null, null, null));
            }
        }
        return differences;
    }

    private List<Item> find(Edit edit) {
        Ref ref = edit.last().ref();
        Address.Ends ends = edit.ends();
        List<Item> found = graph.find(ref);
        if (ends == null) {
            return found.size() < 2
                    ? found
                    : found.stream().filter(node -> has(node, edit.last())).toList();
        }
        return found.stream()
                .filter(item -> {
                    Item.Link link = requireNonNull(item.link());
                    return has(link.start(), ends.start()) && has(link.end(), ends.end());
                })
                .toList();
    }

    private boolean has(Item node, Address address) {
        return address.ref().equals(node.ref(outlet.scheme()));
    }

    private void compare(String entity, Edit edit, Item item, List<Difference> differences) {
        Map<Field, Object> ours = new LinkedHashMap<>(item.content());
        ours.keySet().removeIf(field -> !outlet.carries(field));
        for (Write write : edit.writes()) {
            Object own = ours.remove(write.field());
            if (!Objects.deepEquals(own, write.value())) {
                differences.add(different(entity, write.field(), write.value(), own));
            }
        }
        ours.forEach((field, own) -> differences.add(different(entity, field, null, own)));
    }

    private static Difference different(String entity, Field field, @Nullable Object theirs, @Nullable Object ours) {
        return new Difference(Kind.DIFFERENT, entity, field.toString(), Note.text(theirs), Note.text(ours));
    }

    private static String name(Edit edit) {
        Address.Ends ends = edit.ends();
        Ref ref = edit.last().ref();
        return ends == null
                ? ref.toString()
                : "(%s)-[%s]->(%s)"
                        .formatted(ends.start().ref(), ref, ends.end().ref());
    }
}
