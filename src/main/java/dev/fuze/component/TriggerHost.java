package dev.fuze.component;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.cypher.Query;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.policy.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What runs triggers in one database. */
public sealed interface TriggerHost permits PluginHost, ApocHost {

    /** The owner of a trigger that no policy installed. */
    String USER = "a user";

    static TriggerHost of(Graph graph) {
        return Plugin.instance(graph).isPresent() ? new PluginHost(graph) : new ApocHost(graph);
    }

    /** The same for one database however it is addressed. */
    String identity();

    /** The statement as it runs here. One that cannot is {@link Failure.BadData}, with the reason. */
    Query prepare(Trigger trigger);

    /** Afterwards the policy has exactly these triggers here. One that is paused, and unchanged, stays paused. */
    void replace(String policy, List<Trigger> triggers);

    /** Adds before it removes, and leaves alone what the policy does not own. */
    static void replace(
            Map<String, String> owners,
            String policy,
            List<Trigger> triggers,
            Consumer<Trigger> add,
            Consumer<String> remove) {
        var unwanted = new HashMap<>(owners);
        var taken = new ArrayList<String>();
        for (Trigger trigger : triggers) {
            String owner = requireNonNullElse(unwanted.remove(trigger.triggerName()), policy);
            if (owner.equals(policy)) {
                add.accept(trigger);
            } else {
                taken.add("the trigger name " + trigger.triggerName() + " is taken by " + owner);
            }
        }
        unwanted.values().retainAll(Set.of(policy));
        unwanted.keySet().forEach(remove);
        if (!taken.isEmpty()) {
            throw new Failure.Outage(String.join("; ", taken));
        }
    }
}
