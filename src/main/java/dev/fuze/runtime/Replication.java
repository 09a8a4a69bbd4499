package dev.fuze.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.replica.Link;
import dev.fuze.graph.Graph;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.Trigger;
import dev.fuze.policy.TriggerPolicy;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.replicate.Job;
import dev.fuze.replicate.Jobs;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an operator does with replication, in the terms of policies and their instances. */
public final class Replication implements AutoCloseable {
    /** A trigger policy's instance and its replication trigger. Either may be left out if there is only one. */
    public record Origin(
            PolicyId policy,
            @Nullable String instance,
            @Nullable String trigger) {}

    private record Chosen(TriggerPolicy policy, String instance, Trigger trigger) {}

    private final Jobs jobs = new Jobs();
    private final FuzeComponent fuze;
    private final Policies policies;

    Replication(FuzeComponent fuze, Policies policies) {
        this.fuze = fuze;
        this.policies = policies;
    }

    public Link link(PolicyId writer) {
        return new Link(fuze.graphs().of(databaseOf(writer)), writer.toString());
    }

    public Job backfill(Origin origin) {
        Chosen chosen = choose(origin);
        if (!policies.get(origin.policy()).isActive()) {
            throw new InvalidDocumentException("", "the policy " + origin.policy() + " is not active");
        }
        return jobs.backfill(graph(chosen.policy().instances().get(chosen.instance())), chosen.trigger());
    }

    /** The target is another instance, or else a writer policy of the same cluster. */
    public Job compare(Origin origin, @Nullable String target, int limit) {
        Chosen chosen = choose(origin);
        Map<String, Credentials> instances = chosen.policy().instances();
        Credentials other = target != null && !instances.containsKey(target)
                ? databaseOf(new PolicyId(origin.policy().cluster(), target))
                : instances.get(
                        one("to", target, instances.keySet().stream().filter(name -> !name.equals(chosen.instance()))));
        return jobs.compare(graph(instances.get(chosen.instance())), graph(other), chosen.trigger(), limit);
    }

    public Job job(String id) {
        return jobs.find(id).orElseThrow(() -> new NotFoundException("there is no job " + id));
    }

    @Override
    public void close() {
        jobs.close();
    }

    private Supplier<Graph> graph(@Nullable Credentials database) {
        return () -> fuze.graphs().of(database);
    }

    private @Nullable Credentials databaseOf(PolicyId id) {
        if (policies.get(id).policy() instanceof WriterPolicy writer) {
            return writer.defaultNeo4jCredentials();
        }
        throw new InvalidDocumentException("", id + " is not a writer policy");
    }

    private Chosen choose(Origin origin) {
        if (!(policies.get(origin.policy()).policy() instanceof TriggerPolicy policy)
                || policy.triggers().stream().noneMatch(Trigger::replicates)) {
            throw new InvalidDocumentException("", origin.policy() + " has no replication trigger");
        }
        Function<String, Stream<Trigger>> senders =
                name -> policy.triggersOn(name).stream().filter(Trigger::replicates);
        String instance = one(
                "from",
                origin.instance(),
                policy.instances().keySet().stream()
                        .filter(name -> senders.apply(name).findAny().isPresent()));
        String name = one("trigger", origin.trigger(), senders.apply(instance).map(Trigger::triggerName));
        return new Chosen(
                policy,
                instance,
                senders.apply(instance)
                        .filter(each -> each.triggerName().equals(name))
                        .findAny()
                        .orElseThrow());
    }

    private static String one(String field, @Nullable String given, Stream<String> among) {
        List<String> choices = among.toList();
        if (given == null ? choices.size() != 1 : !choices.contains(given)) {
            throw new InvalidDocumentException(field, choices.isEmpty() ? "is required" : "must be one of " + choices);
        }
        return requireNonNullElse(given, choices.getFirst());
    }
}
