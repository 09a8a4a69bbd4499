package dev.fuze.change.replica;

import dev.fuze.change.UidScheme;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the entity that an address means, although it may have changed its key, or been deleted, since. */
final class Locator {
    /** Tombstones that point at each other take two databases changing one key back and forth at once. */
    private static final int MOST_HOPS = 10_000;

    /** An entity; or the tombstone of its deletion; or neither, with the number of entities that might be it. */
    record Match(@Nullable Item item, @Nullable Tombstone deletion, int candidates) {
        Note.Kind failure() {
            if (deletion != null) {
                return Note.Kind.LOCAL_DELETE_WON;
            }
            return candidates == 0 ? Note.Kind.MISSING : Note.Kind.AMBIGUOUS_KEY;
        }
    }

    private final Replica graph;
    private final Tombstones tombstones;
    private final UidScheme scheme;

    Locator(Replica graph, Tombstones tombstones, UidScheme scheme) {
        this.graph = graph;
        this.tombstones = tombstones;
        this.scheme = scheme;
    }

    Match node(Address address) {
        return locate(address, null);
    }

    Match locate(Address address, Item.@Nullable Link link) {
        Address at = address;
        for (int hops = 0; hops < MOST_HOPS; hops++) {
            List<Item> holders = holders(at.ref(), link);
            long since = at.since();
            List<Item> exact = where(holders, holder -> holder.stamps().since() == since);
            Tombstone left = exact.isEmpty() ? firstAfter(at, link) : null;

            if (left == null) {
                return choose(exact.isEmpty() ? holders : exact, at.ref());
            }
            Address movedTo = left.movedTo();
            if (movedTo == null) {
                return new Match(null, left, 0);
            }
            at = movedTo;
        }
        return new Match(null, null, 0);
    }

    private List<Item> holders(Ref ref, Item.@Nullable Link link) {
        List<Item> found = graph.find(ref);
        return link == null ? found : where(found, item -> link.equals(item.link()));
    }

    private Match choose(List<Item> candidates, Ref ref) {
        List<Item> best = candidates.size() > 1 ? where(candidates, item -> ref.equals(item.ref(scheme))) : candidates;
        return new Match(best.size() == 1 ? best.get(0) : null, null, candidates.size());
    }

    private @Nullable Tombstone firstAfter(Address address, Item.@Nullable Link link) {
        for (Tombstone tombstone : tombstones.after(address)) {
            Address.Ends ends = tombstone.ends();
            if (link == null || ends == null || (means(ends.start(), link.start()) && means(ends.end(), link.end()))) {
                return tombstone;
            }
        }
        return null;
    }

    private boolean means(Address address, Item node) {
        return node.equals(node(address).item());
    }

    private static List<Item> where(List<Item> items, Predicate<Item> test) {
        return items.isEmpty() ? items : items.stream().filter(test).toList();
    }
}
