package dev.fuze.plugin;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;

/**
 * What an open transaction leaves for the plugin to do when it commits. It is kept out of the graph until then, where
 * no later statement of the same transaction can delete it.
 */
final class Agenda {

    private enum Purpose {
        STATEMENT,
        HOUSEKEEPING,
        REPLICATION
    }

    private static final long MESSAGE_OVERHEAD_BYTES = 256;

    /** Weak, because Neo4j tells nobody of a transaction that its client rolls back. */
    private static final Map<Transaction, Agenda> OPEN = Collections.synchronizedMap(new WeakHashMap<>());

    private final List<Message> messages = new ArrayList<>();
    private final Set<String> causes;
    private final Purpose purpose;
    private @Nullable Consumer<Transaction> ownWrite;

    private Agenda(Set<String> causes, Purpose purpose) {
        this.causes = causes;
        this.purpose = purpose;
    }

    static Agenda of(Transaction transaction) {
        return OPEN.computeIfAbsent(Kernel.unwrap(transaction), absent -> new Agenda(Set.of(), Purpose.STATEMENT));
    }

    /** Begins a transaction for the statement of a trigger; {@code causes} names it and those that led to it. */
    static Transaction beginForTrigger(GraphDatabaseService database, Set<String> causes) {
        return begin(database, new Agenda(causes, Purpose.STATEMENT), Map.of());
    }

    /** Begins a transaction that fires no trigger. */
    static Transaction beginHousekeeping(GraphDatabaseService database) {
        return begin(database, new Agenda(Set.of(), Purpose.HOUSEKEEPING), Map.of());
    }

    /** Begins a transaction that applies another database's changes, and may write the plugin's nodes as it goes. */
    static Transaction beginReplicated(GraphDatabaseService database, String origin) {
        return begin(database, new Agenda(Set.of(), Purpose.REPLICATION), Map.of(Trigger.ORIGIN, origin));
    }

    private static Transaction begin(GraphDatabaseService database, Agenda agenda, Map<String, Object> tags) {
        Transaction transaction = database.beginTx();
        Map<String, Object> metadata = new HashMap<>(tags);
        // APOC's `after` triggers skip what has this tag, so theirs and ours cannot set each other off for ever.
        metadata.put("apoc.trigger", true);
        Kernel.setMetadata(transaction, metadata);
        OPEN.put(transaction, agenda);
        return transaction;
    }

    static void forget(Transaction transaction) {
        OPEN.remove(transaction);
    }

    static void send(Transaction transaction, Message message) {
        Agenda agenda = of(transaction);
        if (agenda.messages.isEmpty() && agenda.causes.isEmpty()) {
            markWritten(transaction);
        }
        Kernel.chargeMemory(transaction, MESSAGE_OVERHEAD_BYTES + message.body().length);
        agenda.messages.add(message);
    }

    /** Commits a trigger's transaction, which sending alone does not make a writing one: most are only evaluated. */
    static void commit(Transaction transaction) {
        if (!of(transaction).messages.isEmpty()) {
            markWritten(transaction);
        }
        transaction.commit();
    }

    /** Commits with a write to the plugin's nodes, made once the {@link Guard} and other listeners have had their turn. */
    static void commit(Transaction transaction, Consumer<Transaction> ownWrite) {
        of(transaction).ownWrite = ownWrite;
        markWritten(transaction);
        transaction.commit();
    }

    /** Neo4j calls listeners only for a transaction that has written; this one leaves nothing behind. */
    private static void markWritten(Transaction transaction) {
        Kernel.privileged(transaction, () -> transaction.createNode().delete());
    }

    /** The messages sent since the last call. */
    List<Message> takeMessages() {
        List<Message> taken = List.copyOf(messages);
        messages.clear();
        return taken;
    }

    Set<String> causes() {
        return causes;
    }

    boolean isHousekeeping() {
        return purpose == Purpose.HOUSEKEEPING;
    }

    boolean isReplication() {
        return purpose == Purpose.REPLICATION;
    }

    void writeOwn(Transaction transaction) {
        if (ownWrite != null) {
            ownWrite.accept(transaction);
        }
    }
}
