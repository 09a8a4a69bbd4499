package dev.fuze.plugin;

import dev.fuze.change.Change;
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
    @SuppressWarnings("removal") // Notifications have a successor only in later versions of Neo4j.
    static Trigger check(GraphDatabaseService database, Trigger trigger) {
        try (Transaction transaction = database.beginTx();
                Result plan = transaction.execute(
                        "EXPLAIN\n" + trigger.statement(), Parameters.of(transaction, trigger, NOTHING))) {
            for (var notification : plan.getNotifications()) {
                if (notification.getCode().equals(MISSING_PARAMETER)) {
                    throw invalid(trigger, "its phase has no such parameter. " + notification.getDescription());
                }
            }
            return switch (plan.getQueryExecutionType().queryType()) {
                case READ_ONLY -> trigger;
                case READ_WRITE, WRITE -> trigger.asWriting();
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
