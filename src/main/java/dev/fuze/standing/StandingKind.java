package dev.fuze.standing;

import static dev.fuze.component.PolicyKind.refuseAs;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.MarkNodes;
import dev.fuze.component.Plugin;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.ingest.IngestFolder;
import dev.fuze.component.ingest.QueryWriter;
import dev.fuze.component.standing.Changes;
import dev.fuze.component.standing.EnrichEndpoint;
import dev.fuze.graph.Graph;
import dev.fuze.graph.Graphs;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.StandingPolicy;
import dev.fuze.policy.standing.Output;
import dev.fuze.store.Backlogs;
import dev.fuze.store.QuarantineEntry;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.camel.model.RouteDefinition;

/** Standing queries. One that has been active keeps its trigger until it is deleted, so that a pause misses no change. */
public final class StandingKind implements PolicyKind<StandingPolicy> {

    private final FuzeComponent fuze;
    private volatile Map<String, Live<StandingPolicy>> known = Map.of();

    /** Queries that are no more, though changes for them may still be on their way from an outbox. */
    private final Set<String> gone = new HashSet<>();

    public StandingKind(FuzeComponent fuze) {
        this.fuze = fuze;
    }

    @Override
    public Class<StandingPolicy> type() {
        return StandingPolicy.class;
    }

    @Override
    public boolean plansInactive() {
        return true;
    }

    @Override
    public List<RouteGroup> plan(List<Live<StandingPolicy>> policies) {
        synchronized (gone) {
            Set<String> before = known.keySet();
            known = policies.stream().collect(Collectors.toMap(live -> live.id().toString(), live -> live));
            before.stream().filter(policy -> !known.containsKey(policy)).forEach(this::discard);
            gone.removeAll(known.keySet());
        }
        return policies.stream()
                .filter(Live::running)
                .map(live -> RouteGroup.of(live.id(), live.policy(), () -> compile(live)))
                .toList();
    }

    /** The database in which this policy wants a trigger, if it is a standing query. */
    public List<Credentials> watchedBy(String policy) {
        Live<StandingPolicy> live = known.get(policy);
        if (live == null) {
            return List.of();
        }
        return live.policy().databases().isEmpty()
                ? Graphs.defaultCredentials(fuze.settings()).stream().toList()
                : live.policy().databases();
    }

    @Override
    public void verify(StandingPolicy policy) {
        forEachOutput(
                policy,
                Output.WriteToFile.class,
                "path",
                file -> IngestFolder.of(fuze.settings()).resolve(file.path()));
        Graph graph = fuze.graphs().of(policy.neo4jCredentials());
        if (Plugin.instance(graph).isEmpty()) {
            throw new InvalidDocumentException(
                    "", "a standing query needs Fuze's plugin in " + graph + ": " + Plugin.HOW_TO_INSTALL);
        }
        refuseAs(
                "pattern.query",
                () -> graph.explain(
                        graph.prepare(policy.pattern().parse().again()),
                        policy.pattern().query()));
        forEachOutput(policy, Output.CypherQuery.class, "query", query -> new QueryWriter(query.format(), graph));
    }

    /** So that the first write after the answer is seen. The routes try again. */
    @Override
    public void settle(PolicyId id) {
        Live<StandingPolicy> live = known.get(id.toString());
        if (live != null && live.running()) {
            watchedBy(id.toString())
                    .forEach(database -> fuze.triggers()
                            .install(id.toString(), database, StandingRoutes.triggers(id, live.policy())));
        }
    }

    @Override
    public void forget(PolicyId id, StandingPolicy policy) {
        fuze.triggers().sites().stream()
                .filter(site -> site.policy().equals(id.toString()))
                .forEach(site -> fuze.triggers().retire(site, () -> watchedBy(site.policy())));
        MarkNodes.remove(fuze.graphs().of(policy.neo4jCredentials()), EnrichEndpoint.markPrefix(id));
    }

    @Override
    public void maintain() {
        synchronized (gone) {
            gone.forEach(this::dropChanges);
        }
    }

    @Override
    public Set<String> lanes(StandingPolicy policy) {
        return StandingRoutes.lanes(policy);
    }

    @Override
    public boolean discards(String lane) {
        return lane.startsWith(Changes.LANE);
    }

    @Override
    public Set<String> replayLanes(StandingPolicy policy, QuarantineEntry entry) {
        return drains(policy, entry.lane()) ? Set.of(entry.lane()) : Set.of();
    }

    private List<RouteDefinition> compile(Live<StandingPolicy> live) {
        // Its clock starts now.
        fuze.liveResults().of(live.id().toString());
        return StandingRoutes.compile(live.id(), live.policy(), fuze.settings());
    }

    private void discard(String policy) {
        gone.add(policy);
        fuze.liveResults().forget(policy);
        fuze.store().matches().clear(policy);
        dropChanges(policy);
    }

    private void dropChanges(String policy) {
        Backlogs backlogs = fuze.store().backlogs();
        backlogs.sizes(policy).keySet().stream()
                .filter(this::discards)
                .forEach(lane -> backlogs.remove(policy, lane, Long.MAX_VALUE));
    }

    private static <O extends Output> void forEachOutput(
            StandingPolicy policy, Class<O> type, String field, Consumer<O> check) {
        policy.outputs().forEach((name, output) -> {
            String path = "outputs." + name + ".";
            for (Output stage : output.chain()) {
                if (type.isInstance(stage)) {
                    refuseAs(path + field, () -> check.accept(type.cast(stage)));
                }
                path += "andThen.";
            }
        });
    }
}
