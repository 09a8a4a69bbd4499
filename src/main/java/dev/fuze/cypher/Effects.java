package dev.fuze.cypher;

import java.util.Set;
import java.util.stream.Collectors;

/** What a statement may do, each erring on the careful side. */
record Effects(
        Set<String> procedures,
        boolean writes,
        boolean readsGraph,
        boolean needsOwnTransaction,
        boolean mayShareCommit,
        boolean isCommand) {
    static final Effects UNKNOWN = new Effects(Set.of(), true, true, false, false, false);

    static final Set<String> UPDATES = Set.of(
            "createClause",
            "insertClause",
            "mergeClause",
            "setClause",
            "removeClause",
            "deleteClause",
            "foreachClause");

    /** Procedures that touch no user data and act only through the caller's transaction. */
    private static final Set<String> HARMLESS = Set.of("apoc.broker.send", "apoc.util.validate");

    static Effects of(Statement statement, Kinds kinds) {
        Syntax root = statement.root();
        Set<String> procedures =
                root.find("callClause").stream().map(Syntax::callee).collect(Collectors.toUnmodifiableSet());
        boolean writes = statement.contains(UPDATES.toArray(String[]::new))
                || (root.is("command") && !statement.contains("showCommand", "showAdminCommand"));
        boolean needsOwnTransaction =
                statement.contains("subqueryInTransactionsParameters", "periodicCommitQueryHintFailure");
        boolean opaque = statement.isCommand()
                || !HARMLESS.containsAll(procedures)
                || statement.contains("useClause", "localDefinition");
        boolean readsGraph = opaque
                || writes
                || statement.contains("nodePattern", "loadCSVClause", "labelExpression4")
                || !root.find("functionInvocation").stream()
                        .map(Syntax::callee)
                        .allMatch(Functions::readsOnlyArguments);
        boolean mayShareCommit = !opaque
                && !needsOwnTransaction
                && !statement.prefix().asksForPlan()
                && root.find("deleteClause").stream().noneMatch(delete -> mayFailAtCommit(delete, kinds));
        return new Effects(procedures, writes, readsGraph, needsOwnTransaction, mayShareCommit, statement.isCommand());
    }

    /** A deleted node's leftover relationships are found only at the commit, when another may have deleted them. */
    private static boolean mayFailAtCommit(Syntax delete, Kinds kinds) {
        return !delete.has("DETACH")
                && delete.expressions().stream().map(kinds::of).anyMatch(Kind::mayHoldNode);
    }
}
