package dev.fuze.plugin;

import dev.fuze.change.replica.Block;
import dev.fuze.change.replica.Merger;
import dev.fuze.change.replica.Payload;
import dev.fuze.change.replica.Tombstone;
import dev.fuze.plugin.Chain.Held;
import dev.fuze.plugin.Journals.Noted;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.neo4j.graphdb.Transaction;

/** One commit for a {@link Chain}: it applies some transactions, stores the messages that must wait, and moves the mark. */
final class ChainCommit {
    private final Capture capture;
    private final Chain chain;
    private final Journal<Tombstone>.Draft tombstones;
    private final Journal<Journals.Seen>.Draft seen;
    private final Journal<Noted>.Draft conflicts;
    private final Journal<Noted>.Draft unmatched;

    ChainCommit(Capture capture, Chain chain) {
        this.capture = capture;
        this.chain = chain;
        tombstones = capture.journals().buried.draft();
        seen = capture.journals().seen.draft();
        conflicts = capture.journals().conflicts.draft();
        unmatched = capture.journals().unmatched.draft();
    }

    /** If it throws, the chain is as it was. */
    void run(List<List<Held>> transactions, long position) {
        List<Journal<?>.Draft> drafts = List.of(tombstones, seen, conflicts, unmatched);
        String origin = chain.held.firstEntry().getValue().shipment().origin();
        List<Held> stored = new ArrayList<>();
        boolean committed = false;
        try (Transaction transaction = Agenda.beginReplicated(capture.database(), origin)) {
            StoredGraph graph = new StoredGraph(capture.database(), transaction, true);
            transactions.forEach(chunks -> apply(graph, origin, chunks));
            for (Held held : chain.held.values()) {
                Optional.ofNullable(held.seen()).ifPresent(seen::add);
                if (!held.isStored() && held.shipment().sequence() > position) {
                    stored.add(ChainNodes.hold(transaction, held.shipment()));
                }
            }
            drafts.forEach(draft -> draft.store(transaction));
            long nodeId = ChainNodes.mark(transaction, chain, position);
            transaction.commit();
            committed = true;
            chain.nodeId = nodeId;
        } finally {
            for (Journal<?>.Draft draft : drafts) {
                draft.end(committed);
            }
        }
        advance(position, stored);
    }

    private void apply(StoredGraph graph, String origin, List<Held> chunks) {
        Merger merger = new Merger(graph, capture.journals().history(tombstones), note -> {
            Noted noted = new Noted(System.currentTimeMillis(), chain.link, origin, note);
            (note.kind().isConflict() ? conflicts : unmatched).add(noted);
        });
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        for (Held chunk : chunks) {
            Payload payload = ChainNodes.payload(graph.transaction(), chunk);
            block.writeBytes(payload.slice());
            if (!payload.continues()) {
                merger.apply(Block.decode(block.toByteArray()));
                block.reset();
            }
        }
        graph.settle();
    }

    private void advance(long position, List<Held> stored) {
        chain.position = position;
        Map<Long, Held> done = chain.held.headMap(position, true);
        done.values().stream()
                .filter(Held::isStored)
                .forEach(held -> capture.housekeeping().discard(held.nodeId()));
        done.clear();
        stored.forEach(held -> chain.held.put(held.shipment().sequence(), held));
    }
}
