package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.replica.Selection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.QueryExecutionException;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

/** Plans a trigger's statement before it is installed, so that a typo cannot block the database's writes. */
final class StatementCheck {

    private static final String MISSING_PARAMETER = "Neo.ClientNotification.Statement.ParameterNotProvided";
    private static final Firing NOTHING = Firing.uncommitted(new Change(0, Map.of(), List.of(), List.of()), Set.of());

    private StatementCheck() {}

    /** Returns the trigger, marked as writing if it does. */
    static Trigger check(GraphDatabaseService database, Trigger trigger) {
        try (Transaction transaction = database.beginTx()) {
            for (boolean isRelationship : List.of(false, true)) {
                String predicate = trigger.config().selection().predicate(isRelationship);
                if (predicate != null
                        && writes(
                                transaction,
                                trigger,
                                Selection.query(predicate, isRelationship),
                                Map.of("entities", List.of()))) {
                    throw invalid(trigger, "a predicate cannot write");
                }
            }
            Map<String, Object> parameters = Parameters.of(transaction, trigger, NOTHING);
            return writes(transaction, trigger, trigger.statement(), parameters) ? trigger.asWriting() : trigger;
        }
    }

    @SuppressWarnings("removal") // Notifications have a successor only in later versions of Neo4j.
    private static boolean writes(
            Transaction transaction, Trigger trigger, String statement, Map<String, Object> parameters) {
        try (Result plan = transaction.execute("EXPLAIN\n" + statement, parameters)) {
            for (var notification : plan.getNotifications()) {
                if (notification.getCode().equals(MISSING_PARAMETER)) {
                    throw invalid(trigger, "its phase has no such parameter. " + notification.getDescription());
                }
            }
            return switch (plan.getQueryExecutionType().queryType()) {
                case READ_ONLY -> false;
                case READ_WRITE, WRITE -> true;
                default -> throw invalid(trigger, "a trigger cannot change the schema or administer the server");
            };
        } catch (QueryExecutionException e) {
            throw invalid(trigger, String.valueOf(e.getMessage()));
        }
    }

    private static IllegalArgumentException invalid(Trigger trigger, String reason) {
        return new IllegalArgumentException("The statement of trigger '" + trigger.name() + "' is invalid: " + reason);
    }
}
