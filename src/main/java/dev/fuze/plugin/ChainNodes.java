package dev.fuze.plugin;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import dev.fuze.change.replica.Payload;
import dev.fuze.change.replica.Shipment;
import dev.fuze.plugin.Chain.Held;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;

/** The stored form of {@link Chain}s: a node for each, and one for each message that it holds. */
final class ChainNodes {
    private static final int VERSION = 1;

    private ChainNodes() {}

    static Map<String, Chain> load(GraphDatabaseService database, Housekeeping housekeeping) {
        Map<String, Chain> chains = new ConcurrentHashMap<>();
        try (Transaction transaction = database.beginTx()) {
            transaction.findNodes(OwnNodes.CHAIN).forEachRemaining(node -> {
                Decoder in = new Decoder(OwnNodes.content(node), VERSION, "a replication mark");
                Chain chain = chains.computeIfAbsent(in.text(), Chain::new);
                chain.link = in.text();
                chain.position = OwnNodes.sequence(node);
                chain.nodeId = Kernel.id(node);
            });
            transaction.findNodes(OwnNodes.HELD).forEachRemaining(node -> {
                Shipment shipment = shipmentIn(node).withoutPayload();
                Chain chain = chains.computeIfAbsent(shipment.chain(), Chain::new);
                if (shipment.sequence() > chain.position) {
                    chain.held.put(shipment.sequence(), new Held(shipment, Kernel.id(node), null));
                } else {
                    housekeeping.discard(Kernel.id(node));
                }
            });
        }
        chains.values().forEach(chain -> chain.publish(null));
        return chains;
    }

    /** Returns the id of the chain's node. */
    static long mark(Transaction transaction, Chain chain, long position) {
        byte[] content = new Encoder(VERSION).text(chain.name).text(chain.link).toBytes();
        if (chain.nodeId == Chain.NONE) {
            return OwnNodes.create(transaction, OwnNodes.CHAIN, position, content);
        }
        return OwnNodes.fill(Kernel.node(transaction, chain.nodeId), position, content);
    }

    static Held hold(Transaction transaction, Shipment shipment) {
        long nodeId =
                OwnNodes.create(transaction, OwnNodes.HELD, shipment.sequence(), Shipment.encode(List.of(shipment)));
        return new Held(shipment.withoutPayload(), nodeId, null);
    }

    static Payload payload(Transaction transaction, Held held) {
        Shipment whole = held.isStored() ? shipmentIn(Kernel.node(transaction, held.nodeId())) : held.shipment();
        return Payload.decode(whole.payload());
    }

    private static Shipment shipmentIn(Node node) {
        return Shipment.decode(OwnNodes.content(node)).get(0);
    }
}
