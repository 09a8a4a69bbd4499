package dev.fuze.plugin;

import dev.fuze.change.Change;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.TransactionData;

/** The change of a transaction that triggers may still write to, read again only when one has. */
final class LiveChange implements AutoCloseable {

    private static final long UNKNOWN = -1;

    private final Transaction transaction;
    private final TransactionData original;
    private final Bystanders bystanders;
    private TransactionData data;
    private long dataRevision;
    private long guardedRevision = UNKNOWN;
    private @Nullable Change change;

    /** {@code isCurrent} says that no other listener can have written since Neo4j took {@code data}. */
    LiveChange(Transaction transaction, TransactionData data, boolean isCurrent, Bystanders bystanders) {
        this.bystanders = bystanders;
        this.transaction = transaction;
        this.original = data;
        this.data = data;
        this.dataRevision = isCurrent ? Kernel.revision(transaction) : UNKNOWN;
    }

    /** For the plugin's own transaction, in which there is nothing to take back. */
    void trust() {
        guardedRevision = Kernel.revision(transaction);
    }

    /** Takes back what the transaction has done so far to the plugin's nodes. */
    void guard() {
        if (guardedRevision != Kernel.revision(transaction)) {
            Guard.restore(transaction, data());
            guardedRevision = Kernel.revision(transaction);
            if (guardedRevision != dataRevision) {
                bystanders.notice();
            }
            change = null;
        }
    }

    /** {@code uidKeys} are captured even where they did not change. */
    Change read(Set<String> uidKeys) {
        guard();
        if (change == null) {
            change = ChangeReader.read(transaction, data(), uidKeys);
        }
        return change;
    }

    @Override
    public void close() {
        if (!data.equals(original)) {
            Kernel.close(data);
            data = original;
        }
    }

    TransactionData data() {
        long revision = Kernel.revision(transaction);
        if (revision != dataRevision) {
            close();
            data = Kernel.snapshot(transaction, original);
            dataRevision = revision;
        }
        return data;
    }
}
