package dev.fuze.change.replica;

import java.util.function.Consumer;

/**
 * What a database remembers beside its graph, as one transaction uses it.
 *
 * @param onBury adds a tombstone to {@code tombstones}, and stores it with the transaction
 */
public record History(StampClock clock, Tombstones tombstones, Consumer<Tombstone> onBury) {
    void bury(Tombstone tombstone) {
        clock.observe(tombstone.stamp());
        onBury.accept(tombstone);
    }
}
