package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.message.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement that a database runs for each transaction.
 *
 * @param uidKeys the properties that identify an entity in txData, by priority
 * @param uidLabels the labels that name a node's group in txData, by priority
 * @param select makes it a replication trigger that sends only part of the graph
 */
public record Trigger(
        String triggerName,
        String triggerCypher,
        String phase,
        @Nullable List<String> uidKeys,
        @Nullable List<String> uidLabels,
        @Nullable List<String> includedInstances,
        @Nullable List<String> excludedInstances,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Select select)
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

    /** Whether a writer policy can apply what it sends, in order and with its conflicts resolved. */
    public boolean replicates() {
        return sendsTxData() && (select != null || triggerCypher.contains("sendingUri"));
    }

    /** How it names and selects entities, as the plugin's config has that. */
    public Map<String, Object> outlet() {
        var config = new HashMap<String, Object>();
        config.put("uidKeys", requireNonNullElse(uidKeys, List.of()));
        config.put("uidLabels", requireNonNullElse(uidLabels, List.of()));
        if (select != null) {
            config.put("select", Json.MAPPER.convertValue(select, Map.class));
        }
        return config;
    }

    private boolean sendsTxData() {
        return phase.equals("after") && triggerCypher.contains("apoc.broker.send") && triggerCypher.contains("txData");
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
        problems.unless(select == null || sendsTxData(), "select", "is only for an after trigger that sends txData");
        problems.unless(PHASES.contains(phase), "phase", "must be one of " + String.join(", ", PHASES));
        problems.unless(
                includedInstances == null || excludedInstances == null,
                "excludedInstances",
                "cannot be set together with includedInstances");
    }
}
