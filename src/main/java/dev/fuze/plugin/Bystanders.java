package dev.fuze.plugin;

import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.ExecutionPlanDescription;
import org.neo4j.kernel.api.query.ExecutingQuery;
import org.neo4j.kernel.impl.api.KernelTransactions;
import org.neo4j.kernel.internal.GraphDatabaseAPI;

/**
 * Tells whether a user's statement may have found one of the plugin's nodes and be about to write to it. Neo4j fails a
 * statement that labels or links a node that has just been deleted, so deleting has to wait for those.
 */
final class Bystanders {

    /** Such statements tend to come in runs, and one that starts during a delete's commit is seen too late. */
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final List<String> WRITING_OPERATORS =
            List.of("Create", "Merge", "Set", "Remove", "Delete", "Foreach", "ProcedureCall");

    /** Describing a plan is too slow to repeat. */
    private final Map<String, Boolean> verdicts = new WeakHashMap<>();

    private final KernelTransactions transactions;
    private volatile long quietFrom = System.nanoTime();

    Bystanders(GraphDatabaseAPI database) {
        transactions = database.getDependencyResolver().resolveDependency(KernelTransactions.class);
    }

    /** A transaction has written to the plugin's nodes. */
    void notice() {
        quietFrom = System.nanoTime() + QUIET_NANOS;
    }

    synchronized boolean arePresent() {
        boolean running = transactions.activeTransactions().stream()
                .flatMap(transaction -> transaction.executingQuery().stream())
                .anyMatch(this::mayWriteOwnNodes);
        return running || System.nanoTime() - quietFrom < 0;
    }

    private boolean mayWriteOwnNodes(ExecutingQuery query) {
        return Boolean.TRUE.equals(verdicts.computeIfAbsent(query.rawQueryText(), text -> verdict(query)));
    }

    /** Null while the query is still being planned. */
    private static @Nullable Boolean verdict(ExecutingQuery query) {
        Supplier<ExecutionPlanDescription> planned = query.snapshot().queryPlanSupplier();
        if (planned == null) {
            return null;
        }
        ExecutionPlanDescription plan = planned.get();
        return has(plan, WRITING_OPERATORS)
                && (OwnNodes.areNamedIn(query.rawQueryText()) || has(plan, List.of("AllNodesScan")));
    }

    private static boolean has(ExecutionPlanDescription plan, List<String> operators) {
        return operators.stream().anyMatch(plan.getName()::contains)
                || plan.getChildren().stream().anyMatch(child -> has(child, operators));
    }
}
