package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.ServerVersion;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement that a database runs for each transaction.
 *
 * @param uidKeys the properties that identify an entity in txData, by priority
 * @param uidLabels the labels that name a node's group in txData, by priority
 */
public record Trigger(
        String triggerName,
        String triggerCypher,
        String phase,
        @Nullable List<String> uidKeys,
        @Nullable List<String> uidLabels,
        @Nullable List<String> includedInstances,
        @Nullable List<String> excludedInstances)
        implements Checked {

    private static final List<String> PHASES = List.of("before", "after", "rollback");
    private static final List<String> PARAMETERS = List.of(
            "txData",
            "lastTxId",
            "transactionId",
            "commitTime",
            "metaData",
            "trigger",
            "createdNodes",
            "deletedNodes",
            "createdRelationships",
            "deletedRelationships",
            "changedNodes",
            "changedRelationships",
            "assignedLabels",
            "removedLabels",
            "assignedNodeProperties",
            "removedNodeProperties",
            "assignedRelationshipProperties",
            "removedRelationshipProperties");

    public Trigger {
        phase = requireNonNullElse(phase, "before").toLowerCase(Locale.ROOT);
    }

    public boolean appliesTo(String instance) {
        return includedInstances != null
                ? includedInstances.contains(instance)
                : excludedInstances == null || !excludedInstances.contains(instance);
    }

    @Override
    public void check(Problems problems) {
        problems.requireText(triggerName, "triggerName", "must not be empty");
        problems.checkCypher("triggerCypher", () -> Cypher.check(triggerCypher));
        // Such a statement plans well, and then fails every write.
        Set<String> used = Query.analyse(Cypher.rewrite(triggerCypher, ServerVersion.LATEST))
                .parameters();
        used.stream()
                .filter(name -> !PARAMETERS.contains(name))
                .forEach(name -> problems.add(
                        "triggerCypher", "uses $" + name + ", but a trigger's parameters are " + PARAMETERS));
        problems.unless(
                phase.equals("after") || !(used.contains("txData") || used.contains("lastTxId")),
                "phase",
                "must be after for a trigger that uses txData or lastTxId");
        problems.unless(PHASES.contains(phase), "phase", "must be one of " + String.join(", ", PHASES));
        problems.unless(
                includedInstances == null || excludedInstances == null,
                "excludedInstances",
                "cannot be set together with includedInstances");
    }
}
