package dev.fuze.runtime;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.fuze.component.FuzeComponent;
import dev.fuze.component.Rule;
import dev.fuze.component.Trial;
import dev.fuze.policy.DistributionPolicy;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyReader;
import dev.fuze.policy.Worker;
import dev.fuze.policy.WorkerPolicy;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows what a policy, saved or not, would make of a message. Nothing is stored, sent or written. */
public final class Trials {

    /** What one rule or worker would send, and where. */
    public record Result(
            String step,
            List<String> destinations,
            @JsonUnwrapped Trial.Outcome outcome) {}

    private final FuzeComponent fuze;
    private final Policies policies;
    private final Kinds kinds;

    Trials(FuzeComponent fuze, Policies policies, Kinds kinds) {
        this.fuze = fuze;
        this.policies = policies;
        this.kinds = kinds;
    }

    /** Without a draft, the saved policy is tried. Without a message, the policy is only checked. */
    public List<Result> run(PolicyId id, byte @Nullable [] draft, @Nullable String message) {
        Policy policy = draft == null
                ? policies.get(id).policy()
                : PolicyReader.read(draft, policies.find(id).orElse(null)).policy();
        kinds.verify(policy);
        if (message == null) {
            return List.of();
        }
        List<Trial.Outcome> outcomes = Trial.run(fuze.graphs(), stepsOf(policy, message));
        List<Outline.Flow> flows = new Outlines(fuze.getCamelContext()).flows(policy);
        return IntStream.range(0, outcomes.size())
                .mapToObj(i -> new Result(flows.get(i).step(), flows.get(i).destinations(), outcomes.get(i)))
                .toList();
    }

    private static List<Trial.Step> stepsOf(Policy policy, String message) {
        return switch (policy) {
            case DistributionPolicy distribution ->
                Rule.of(distribution).stream()
                        .map(rule -> new Trial.Step(rule, distribution.neo4jCredentials(), message))
                        .toList();
            case WorkerPolicy workers ->
                workers.workers().entrySet().stream()
                        .map(named -> new Trial.Step(
                                Rule.ofWorker(named.getKey(), named.getValue().cypher()),
                                workers.databaseOf(named.getValue()),
                                named.getValue().triggerType() == Worker.TriggerType.BROKER ? message : "null"))
                        .toList();
            default ->
                throw new InvalidDocumentException(
                        "",
                        "a message can be tried on distribution and worker policies, not on the kind " + policy.kind());
        };
    }
}
