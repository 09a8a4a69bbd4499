package dev.fuze.plugin;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.api.exceptions.Status;
import org.neo4j.logging.Log;

/** Runs triggers' statements. All but {@code before} triggers get a transaction of their own, so a failure stays theirs. */
final class TriggerRunner {

    private static final int ATTEMPTS = 10;

    private final GraphDatabaseService database;
    private final Log log;

    TriggerRunner(GraphDatabaseService database, Log log) {
        this.database = database;
        this.log = log;
    }

    /** A failure fails the commit. One that a retry may cure keeps its status, so that drivers do retry. */
    static void runWithin(Transaction transaction, Trigger trigger, Firing firing) {
        try {
            execute(transaction, trigger, firing);
        } catch (RuntimeException e) {
            RuntimeException retryable = transientCause(e);
            throw retryable == null ? new IllegalStateException(describe(trigger, e), e) : retryable;
        }
    }

    /** Runs a trigger that the outbox owes nothing for. A failure is logged. */
    void runAlone(Trigger trigger, Firing firing) {
        try {
            run(trigger, firing, transaction -> {
                Agenda.commit(transaction);
                return true;
            });
        } catch (RuntimeException e) {
            log.error(describe(trigger, e), e);
        }
    }

    /** Runs a deferred trigger and stores nothing. */
    Part evaluate(Trigger trigger, Firing firing) {
        try {
            return run(trigger, firing, transaction -> Part.sent(trigger, takeMessages(transaction)));
        } catch (RuntimeException e) {
            return failure(trigger, e);
        }
    }

    /** Runs an owed trigger. Its writes commit together with its messages, so it takes effect once. */
    Entry settle(Entry entry, long nodeId, int index, Firing firing) {
        Trigger trigger = entry.parts().get(index).sender();
        try {
            return run(
                    trigger,
                    firing,
                    transaction -> store(
                            transaction, nodeId, entry.with(index, Part.sent(trigger, takeMessages(transaction)))));
        } catch (RuntimeException e) {
            Entry failed = entry.with(index, failure(trigger, e));
            log.error(describe(trigger, e), e);
            try (Transaction transaction = Agenda.beginHousekeeping(database)) {
                return store(transaction, nodeId, failed);
            }
        }
    }

    /** For the thread of a commit that has succeeded: what cannot be settled now is settled when it is read. */
    Entry settleOrLeave(Entry entry, long nodeId, int index, Firing firing) {
        try {
            return settle(entry, nodeId, index, firing);
        } catch (RuntimeException e) {
            log.warn(describe(entry.parts().get(index).sender(), e) + "; it runs again when the outbox is read");
            return entry;
        }
    }

    private <T> T run(Trigger trigger, Firing firing, Function<Transaction, T> finish) {
        for (int attempt = 1; ; attempt++) {
            try (Transaction transaction = Agenda.beginForTrigger(database, firing.causesWith(trigger))) {
                try {
                    execute(transaction, trigger, firing);
                    return finish.apply(transaction);
                } finally {
                    Agenda.forget(transaction);
                }
            } catch (RuntimeException e) {
                if (attempt == ATTEMPTS || transientCause(e) == null) {
                    throw e;
                }
            }
        }
    }

    private static void execute(Transaction transaction, Trigger trigger, Firing firing) {
        try (Result result = transaction.execute(trigger.statement(), Parameters.of(transaction, trigger, firing))) {
            result.accept(row -> true);
        }
    }

    private static List<Message> takeMessages(Transaction transaction) {
        return Agenda.of(transaction).takeMessages();
    }

    private static Entry store(Transaction own, long nodeId, Entry entry) {
        byte[] content = entry.encode();
        Agenda.commit(own, transaction -> Kernel.node(transaction, nodeId).setProperty(OwnNodes.CONTENT, content));
        return entry;
    }

    /** Only the statement's own fault is recorded; the server's trouble is thrown, and the trigger stays owed. */
    private Part failure(Trigger trigger, RuntimeException e) {
        if (transientCause(e) != null || !database.isAvailable(0)) {
            throw e;
        }
        return Part.failed(trigger, describe(trigger, e));
    }

    private static @Nullable RuntimeException transientCause(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof RuntimeException unchecked
                    && cause instanceof Status.HasStatus known
                    && known.status().code().classification() == Status.Classification.TransientError) {
                return unchecked;
            }
        }
        return null;
    }

    private static String describe(Trigger trigger, RuntimeException e) {
        return "Trigger '" + trigger.name() + "' failed: " + e.getMessage();
    }
}
