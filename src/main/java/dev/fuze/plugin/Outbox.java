package dev.fuze.plugin;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import dev.fuze.plugin.Ledger.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;

/** The entries that wait for the relay, a node each. The {@link Ledger} orders them, so they need no index. */
final class Outbox {

    /** The name of the outbox that the relay reads. Any other is the feed of the trigger of that name. */
    static final String MAIN = "";

    private static final int VERSION = 1;

    private final Housekeeping housekeeping;
    private final String feed;
    private final Register acknowledged;
    private final Ledger ledger;

    /** The entries above the first sequence and up to the second turned out to hold no message. */
    private long silentAfter;

    private long silentUpTo;

    Outbox(GraphDatabaseService database, Housekeeping housekeeping, String feed) {
        this.feed = feed;
        this.housekeeping = housekeeping;
        acknowledged = new Register(database, housekeeping, OwnNodes.ACKNOWLEDGED, feed);
        Optional<Decoder> saved = acknowledged.loaded().map(bytes -> new Decoder(bytes, VERSION, "an outbox"));
        long upTo = saved.map(Decoder::number).orElse(0L);
        Map<String, Long> upToInChain = new HashMap<>();
        saved.ifPresent(in -> in.map().forEach((chain, sequence) -> upToInChain.put(chain, (Long) sequence)));
        List<Slot> stored = new ArrayList<>();
        try (Transaction transaction = database.beginTx()) {
            OwnNodes.find(transaction, OwnNodes.OUTBOX, feed).forEach(node -> {
                long sequence = OwnNodes.sequence(node);
                if (sequence > upTo) {
                    stored.add(new Slot(
                            sequence, 0, Kernel.id(node), (String) node.getProperty(OwnNodes.CHAIN_NAME, null)));
                } else {
                    housekeeping.discard(Kernel.id(node));
                }
            });
        }
        stored.sort(Comparator.comparingLong(Slot::sequence));
        ledger = new Ledger(upTo, upToInChain, stored);
    }

    /** Returns the id of the entry's node. */
    long append(Transaction transaction, long sequence, Entry entry) {
        Node node = OwnNodes.create(transaction, OwnNodes.OUTBOX, feed);
        node.setProperty(OwnNodes.SEQUENCE, sequence);
        node.setProperty(OwnNodes.TIME, System.currentTimeMillis());
        node.setProperty(OwnNodes.CONTENT, entry.encode());
        if (entry.shipment() != null) {
            node.setProperty(OwnNodes.CHAIN_NAME, entry.shipment().chain());
        }
        return Kernel.id(node);
    }

    Ledger ledger() {
        return ledger;
    }

    /** Empty if the entry has been acknowledged since the slot was taken. */
    Optional<Entry> entry(Transaction transaction, Slot slot) {
        return read(transaction, slot, OwnNodes::content).map(Entry::decode);
    }

    long oldestMillis(Transaction transaction) {
        for (List<Slot> first = ledger.after(0, 1); !first.isEmpty(); first = ledger.after(0, 1)) {
            Optional<Long> time = read(transaction, first.get(0), node -> (Long) node.getProperty(OwnNodes.TIME));
            if (time.isPresent()) {
                return Math.max(0, System.currentTimeMillis() - time.get());
            }
        }
        return 0;
    }

    synchronized void acknowledge(long upTo) {
        long[] nodeIds = ledger.removeUpTo(upTo >= silentAfter ? Math.max(upTo, silentUpTo) : upTo);
        if (nodeIds.length > 0) {
            for (long nodeId : nodeIds) {
                housekeeping.discard(nodeId);
            }
            acknowledged.write(new Encoder(VERSION)
                    .number(ledger.acknowledged())
                    .map(ledger.acknowledgedInChain())
                    .toBytes());
        }
        housekeeping.sweep();
    }

    /** The relay never hears of entries without a message, so they go as soon as all before them have gone. */
    synchronized void skipSilent(long after, long upTo) {
        silentAfter = after;
        silentUpTo = upTo;
        acknowledge(ledger.acknowledged());
    }

    private <T> Optional<T> read(Transaction transaction, Slot slot, Function<Node, T> reader) {
        try {
            T value = reader.apply(Kernel.node(transaction, slot.nodeId()));
            return slot.sequence() > ledger.acknowledged() ? Optional.of(value) : Optional.empty();
        } catch (RuntimeException e) {
            if (slot.sequence() > ledger.acknowledged()) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
