package dev.fuze.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.change.replica.KeyIndex;
import dev.fuze.change.replica.Payload;
import dev.fuze.change.replica.Shipment;
import dev.fuze.plugin.Chain.Held;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.neo4j.graphdb.ConstraintViolationException;
import org.neo4j.graphdb.GraphDatabaseService;

/**
 * Applies replication messages to this database: each source transaction whole, once and in order. Callers take
 * turns, so that two links cannot both create the entity that neither found.
 */
final class Applier {
    /** Behind a gap, further messages wait in the broker. */
    private static final int MOST_HELD = 10_000;

    private final Map<String, Chain> chains;

    Applier(GraphDatabaseService database, Housekeeping housekeeping) {
        chains = ChainNodes.load(database, housekeeping);
    }

    Collection<Chain> chains() {
        return chains.values();
    }

    /** Returns why the link must pause, if it must. Either way each message is applied or stored by then. */
    synchronized Optional<String> receive(Capture capture, String link, List<Shipment> shipments) {
        Set<KeyIndex> indexes = new HashSet<>();
        shipments.forEach(
                shipment -> indexes.addAll(Payload.decode(shipment.payload()).indexes()));
        KeyIndexes.ensure(capture.database(), indexes);
        Set<Chain> touched = new LinkedHashSet<>();
        try {
            Set<Journals.Seen> ids = new HashSet<>();
            for (Shipment shipment : shipments) {
                Chain chain = chains.computeIfAbsent(shipment.chain(), Chain::new);
                chain.link = link;
                touched.add(chain);
                if (shipment.predecessor() != Shipment.UNCHAINED) {
                    chain.offer(shipment);
                    continue;
                }
                Journals.Seen id = new Journals.Seen(shipment.origin(), shipment.sequence());
                if (!capture.journals().hasSeen(id) && ids.add(id)) {
                    chain.append(shipment, id);
                }
            }
            List<String> pauses = new ArrayList<>();
            touched.forEach(chain -> drain(capture, chain).ifPresent(pauses::add));
            return pauses.stream().findFirst();
        } finally {
            touched.forEach(chain -> chain.held.values().removeIf(held -> !held.isStored()));
        }
    }

    /** Gives up on what each of a link's chains is stuck at, and returns those causes. */
    synchronized List<String> skip(Capture capture, String link) {
        List<String> skipped = new ArrayList<>();
        for (Chain chain : chains.values()) {
            if (chain.link.equals(link)) {
                drain(capture, chain);
                String problem = chain.state().problem();
                if (problem != null) {
                    new ChainCommit(capture, chain).run(List.of(), chain.positionAfterSkip());
                    skipped.add(problem);
                    drain(capture, chain);
                }
            }
        }
        return skipped;
    }

    /** A commit that fails is tried with half as many transactions, until one fails alone. */
    private static Optional<String> drain(Capture capture, Chain chain) {
        // Triggers would see a shared commit as one change.
        int limit = capture.triggers().active().seesReplicated() ? 1 : Integer.MAX_VALUE;
        String failure = null;
        for (var ready = chain.ready(limit); !ready.isEmpty() && failure == null; ready = chain.ready(limit)) {
            Shipment last = ready.get(ready.size() - 1).get(0).shipment();
            try {
                new ChainCommit(capture, chain).run(ready, last.lastSequence());
            } catch (RuntimeException e) {
                limit = Math.max(1, ready.size() / 2);
                failure = ready.size() > 1 ? null : describe(last, e);
            }
        }
        if (!chain.held.values().stream().allMatch(Held::isStored)) {
            new ChainCommit(capture, chain).run(List.of(), chain.position);
        }
        chain.publish(failure);
        return Optional.ofNullable(
                failure != null || chain.held.size() > MOST_HELD ? chain.state().problem() : null);
    }

    private static String describe(Shipment shipment, RuntimeException error) {
        Throwable cause = error;
        while (cause.getCause() != null && !(cause instanceof ConstraintViolationException)) {
            cause = cause.getCause();
        }
        return "a transaction from %s cannot be applied: %s"
                .formatted(shipment.chain(), requireNonNullElse(cause.getMessage(), cause.toString()));
    }
}
