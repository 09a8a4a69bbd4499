package dev.fuze.change.replica;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A database's tombstones by key. */
public final class Tombstones {
    private static final Comparator<Tombstone> BY_AGE =
            Comparator.comparingLong(Tombstone::stamp).thenComparingInt(Tombstone::hashCode);

    private final Map<Ref, NavigableSet<Tombstone>> byRef = new HashMap<>();

    public synchronized void add(Tombstone tombstone) {
        byRef.computeIfAbsent(tombstone.ref(), absent -> new TreeSet<>(BY_AGE)).add(tombstone);
    }

    public synchronized void remove(Tombstone tombstone) {
        byRef.computeIfPresent(tombstone.ref(), (ref, all) -> all.remove(tombstone) && all.isEmpty() ? null : all);
    }

    /** Those that are later than an address, oldest first. */
    synchronized List<Tombstone> after(Address address) {
        NavigableSet<Tombstone> all = byRef.get(address.ref());
        if (all == null) {
            return List.of();
        }
        return all.tailSet(new Tombstone(address.ref(), address.since() - 1, null, null)).stream()
                .filter(tombstone -> tombstone.stamp() > address.since())
                .toList();
    }

    synchronized @Nullable Tombstone latest(Ref ref) {
        NavigableSet<Tombstone> all = byRef.get(ref);
        return all == null ? null : all.last();
    }
}
