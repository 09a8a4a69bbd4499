package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.Effect;
import dev.fuze.change.EntityChange;
import dev.fuze.change.RelationshipChange;
import dev.fuze.change.replica.Chunk;
import dev.fuze.change.replica.Outlet;
import dev.fuze.change.replica.Recorder;
import dev.fuze.change.replica.Shipment;
import dev.fuze.change.replica.Stamps;
import dev.fuze.change.replica.Tombstone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.PropertyEntry;
import org.neo4j.graphdb.event.TransactionData;

/** What one transaction gives its replication triggers: stamps, tombstones, and an outbox entry for each chunk. */
final class Dispatch {
    private final List<Ledger.Slot> slots = new ArrayList<>();
    private final Capture capture;
    private final Transaction transaction;
    private final List<Trigger> triggers;
    private final Journal<Tombstone>.Draft tombstones;
    private final StoredGraph graph;
    private long first;
    private int count;

    Dispatch(Capture capture, Transaction transaction, List<Trigger> triggers) {
        this.capture = capture;
        this.transaction = transaction;
        this.triggers = triggers;
        this.tombstones = capture.journals().buried.draft();
        this.graph = new StoredGraph(capture.database(), transaction, false);
    }

    void record(Change change, TransactionData data) {
        Map<Long, Stamps> deletedNodes = restoreStamps(data.removedNodeProperties(), data::isDeleted);
        Map<Long, Stamps> deletedLinks = restoreStamps(data.removedRelationshipProperties(), data::isDeleted);
        restoreStamps(data.assignedNodeProperties(), data::isDeleted);
        restoreStamps(data.assignedRelationshipProperties(), data::isDeleted);
        if (!triggers.isEmpty()) {
            append(recorder().record(change, entity -> {
                boolean isRelationship = entity instanceof RelationshipChange;
                return switch (entity.effect()) {
                    case CREATED -> Stamps.read(null);
                    case DELETED ->
                        (isRelationship ? deletedLinks : deletedNodes).getOrDefault(entity.id(), Stamps.read(null));
                    case UPDATED, UNCHANGED ->
                        graph.get(isRelationship, entity.id()).stamps();
                };
            }));
        }
    }

    /** Returns the number of entities that the one trigger sends. */
    long copy(List<Entity> entities) {
        List<Chunk> chunks = recorder().copy(entities.stream().map(graph::item).toList());
        append(List.of(chunks));
        return chunks.stream()
                .map(Chunk::view)
                .flatMap(view -> Stream.<EntityChange>concat(view.nodes().stream(), view.relationships().stream()))
                .filter(entity -> entity.effect() == Effect.CREATED)
                .count();
    }

    void end(boolean committed) {
        tombstones.end(committed);
        Ledger ledger = capture.outbox().ledger();
        if (committed) {
            ledger.release(slots);
        } else {
            LongStream.range(first, first + count).forEach(ledger::abandon);
        }
    }

    private Recorder recorder() {
        List<Outlet> outlets =
                triggers.stream().map(trigger -> trigger.config().outlet()).toList();
        return new Recorder(graph, capture.journals().history(tombstones), outlets);
    }

    /** A statement such as {@code SET n = $map} removes or copies stamps. Returns those of deleted entities. */
    private <E extends Entity> Map<Long, Stamps> restoreStamps(
            Iterable<PropertyEntry<E>> entries, Predicate<E> isDeleted) {
        Map<Long, Stamps> deleted = new HashMap<>();
        for (PropertyEntry<E> entry : entries) {
            if (entry.key().equals(Stamps.PROPERTY)) {
                Object before = entry.previouslyCommittedValue();
                if (isDeleted.test(entry.entity())) {
                    deleted.put(Kernel.id(entry.entity()), Stamps.read(before));
                } else if (before == null) {
                    entry.entity().removeProperty(Stamps.PROPERTY);
                } else {
                    entry.entity().setProperty(Stamps.PROPERTY, before);
                }
            }
        }
        return deleted;
    }

    private void append(List<List<Chunk>> chunksByTrigger) {
        tombstones.store(transaction);
        int total = chunksByTrigger.stream().mapToInt(List::size).sum();
        first = capture.outbox().ledger().open(total);
        count = total;
        for (int i = 0; i < triggers.size(); i++) {
            Trigger trigger = triggers.get(i);
            List<Chunk> chunks = chunksByTrigger.get(i);
            String name = trigger.chainName();
            for (int number = 0; number < chunks.size(); number++) {
                Chunk chunk = chunks.get(number);
                long sequence = first + slots.size();
                Shipment shipment = new Shipment(
                        capture.origin(),
                        name,
                        sequence,
                        0,
                        number,
                        chunks.size(),
                        chunk.payload().encode());
                long nodeId = capture.outbox().append(transaction, sequence, Entry.of(trigger, chunk.view(), shipment));
                slots.add(new Ledger.Slot(sequence, 0, nodeId, shipment.chain()));
            }
        }
    }
}
