package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps triggers installed on a set of named databases. */
public record TriggerPolicy(
        @Nullable Map<String, Object> metadata, Map<String, Credentials> instances, List<Trigger> triggers)
        implements Policy {

    @Override
    public String kind() {
        return "trigger";
    }

    @Override
    public List<Credentials> databases() {
        return List.copyOf(instances.values());
    }

    public List<Trigger> triggersOn(String instance) {
        return triggers.stream().filter(trigger -> trigger.appliesTo(instance)).toList();
    }

    @Override
    public void check(Problems problems) {
        problems.unless(!instances.isEmpty(), "instances", "needs at least one database");
        problems.unless(!triggers.isEmpty(), "triggers", "needs at least one trigger");
        problems.unless(
                databases().stream().map(Credentials::toString).distinct().count() == instances.size(),
                "instances",
                "names one database twice");
        var installed = new HashSet<List<String>>();
        for (int i = 0; i < triggers.size(); i++) {
            Trigger trigger = triggers.get(i);
            Problems here = problems.at("triggers[" + i + "]");
            checkNames(here, "includedInstances", trigger.includedInstances());
            checkNames(here, "excludedInstances", trigger.excludedInstances());
            for (String instance : instances.keySet()) {
                here.unless(
                        !trigger.appliesTo(instance) || installed.add(List.of(instance, trigger.triggerName())),
                        "triggerName",
                        "is used twice on the instance " + instance);
            }
        }
    }

    private void checkNames(Problems problems, String field, @Nullable List<String> names) {
        for (String name : requireNonNullElse(names, List.<String>of())) {
            problems.unless(
                    instances.containsKey(name), field, name + " is not one of the instances " + instances.keySet());
        }
    }
}
