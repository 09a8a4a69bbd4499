package dev.fuze.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.Routes;
import dev.fuze.component.TriggerHost;
import dev.fuze.component.TriggerInstaller;
import dev.fuze.graph.Graph;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.Trigger;
import dev.fuze.policy.TriggerPolicy;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.camel.model.RouteDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Trigger Manager: a timer route for each instance keeps its triggers in place. */
public final class TriggerKind implements PolicyKind<TriggerPolicy> {

    private static final Logger LOG = LoggerFactory.getLogger(TriggerKind.class);
    private static final int CHECK_EVERY_MILLIS = 5000;

    private final Graphs graphs;
    private final TriggerInstaller installer;
    private final Function<String, List<Credentials>> wantedByOthers;
    private volatile Map<String, TriggerPolicy> active = Map.of();

    /** It also removes other kinds' triggers, from the databases that {@code wantedByOthers} no longer gives for a policy. */
    public TriggerKind(Graphs graphs, TriggerInstaller installer, Function<String, List<Credentials>> wantedByOthers) {
        this.wantedByOthers = wantedByOthers;
        this.graphs = graphs;
        this.installer = installer;
    }

    @Override
    public Class<TriggerPolicy> type() {
        return TriggerPolicy.class;
    }

    @Override
    public List<RouteGroup> plan(List<Live<TriggerPolicy>> policies) {
        List<Live<TriggerPolicy>> running =
                policies.stream().filter(Live::running).toList();
        active = running.stream().collect(Collectors.toMap(live -> live.id().toString(), Live::policy));
        return running.stream()
                .map(live -> RouteGroup.of(live.id(), live.policy(), () -> compile(live.id(), live.policy())))
                .toList();
    }

    static List<RouteDefinition> compile(PolicyId id, TriggerPolicy policy) {
        var routes = new Routes(id.slug());
        policy.instances().forEach((instance, database) -> {
            String name = "on-" + PolicyId.slug(instance);
            String definitions = new String(Json.bytes(policy.triggersOn(instance)), UTF_8);
            routes.from(name, routes.timer(name) + "&period=" + CHECK_EVERY_MILLIS)
                    .to(GraphEndpoint.on(FuzeEndpoint.uri("triggers", id), id, database)
                            .with("definitions", definitions)
                            .text());
        });
        return routes.definitions();
    }

    @Override
    public void verify(TriggerPolicy policy) {
        for (int i = 0; i < policy.triggers().size(); i++) {
            Trigger trigger = policy.triggers().get(i);
            for (var instance : policy.instances().entrySet()) {
                if (trigger.appliesTo(instance.getKey())) {
                    verify(
                            trigger,
                            "triggers[" + i + "].triggerCypher",
                            instance.getKey(),
                            graphs.of(instance.getValue()));
                }
            }
        }
    }

    private static void verify(Trigger trigger, String field, String instance, Graph graph) {
        try {
            TriggerHost.of(graph).prepare(trigger);
        } catch (Failure.BadData e) {
            throw new InvalidDocumentException(field, "on " + instance + ": " + e.getMessage());
        }
    }

    /** So that the first write after the answer is captured, or is not. The routes and {@link #maintain} try again. */
    @Override
    public void settle(PolicyId id) {
        TriggerPolicy policy = active.get(id.toString());
        if (policy != null) {
            policy.instances()
                    .forEach((instance, database) ->
                            tryOnce(() -> installer.install(id.toString(), database, policy.triggersOn(instance))));
        }
        retire(site -> site.policy().equals(id.toString()));
    }

    @Override
    public void maintain() {
        retire(_ -> true);
    }

    private void retire(Predicate<TriggerInstaller.Site> among) {
        installer.sites().stream()
                .filter(site -> among.test(site) && !site.isAmong(wantedBy(site)))
                .forEach(site -> tryOnce(() -> installer.retire(site, () -> wantedBy(site))));
    }

    private List<Credentials> wantedBy(TriggerInstaller.Site site) {
        TriggerPolicy policy = active.get(site.policy());
        return policy == null ? wantedByOthers.apply(site.policy()) : policy.databases();
    }

    private static void tryOnce(Runnable work) {
        try {
            work.run();
        } catch (Failure e) {
            LOG.debug("Triggers are not in place yet", e);
        }
    }
}
