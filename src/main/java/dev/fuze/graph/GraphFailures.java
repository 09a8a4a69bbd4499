package dev.fuze.graph;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Failure;
import java.util.List;
import org.neo4j.driver.exceptions.Neo4jException;

/** Sorts Neo4j's errors by their status code. What is not known to be the data's fault is an outage. */
public final class GraphFailures {

    private static final List<String> CONFLICTS = List.of(
            "Neo.TransientError.Transaction.DeadlockDetected",
            "Neo.TransientError.Transaction.LockAcquisitionTimeout",
            "Neo.TransientError.Transaction.Outdated",
            "Neo.TransientError.Transaction.ConstraintsChanged",
            "Neo.TransientError.General.MemoryPoolOutOfMemoryError");

    private static final List<String> BAD_DATA = List.of(
            "Neo.ClientError.Statement.",
            "Neo.ClientError.Schema.",
            "Neo.ClientError.Procedure.",
            "Neo.ClientError.Request.Invalid",
            "Neo.ClientError.General.InvalidArguments",
            "Neo.ClientError.General.TransactionOutOfMemoryError",
            "Neo.ClientError.Transaction.ForbiddenDueToTransactionType",
            "Neo.ClientError.Transaction.InvalidBookmark",
            "Neo.ClientError.Transaction.TransactionHookFailed",
            "Neo.ClientError.Transaction.TransactionTimedOut",
            "Neo.DatabaseError.Statement.",
            "Neo.DatabaseError.Schema.",
            "Neo.TransientError.Transaction.BookmarkTimeout",
            "Neo.TransientError.General.TransactionMemoryLimit",
            "Neo.TransientError.General.StackOverFlowError");

    private GraphFailures() {}

    /** A server that stalled or stumbled gives these too, so they count against the data only if they come again. */
    public static boolean mayBeTheServers(Failure.BadData failure) {
        return failure.code().contains("TimedOut") || failure.code().startsWith("Neo.DatabaseError.");
    }

    static Failure classify(Neo4jException error, String server) {
        String code = requireNonNullElse(error.code(), "");
        if (CONFLICTS.contains(code)) {
            return new Failure.Conflict(error);
        }
        if (BAD_DATA.stream().anyMatch(code::startsWith)) {
            return new Failure.BadData(code, requireNonNullElse(error.getMessage(), code));
        }
        if (Failure.describe(error).contains("does not support any of the protocol versions")) {
            return new Failure.Outage(
                    server + " speaks only Bolt 1 or 2, as ONgDB 1.0 and Neo4j 3.4 do, and no current driver does."
                            + " Fuze needs Neo4j 3.5, ONgDB 2.0 or later",
                    error);
        }
        return new Failure.Outage(server, error);
    }
}
