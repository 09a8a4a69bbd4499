package dev.fuze.work;

import static java.util.Objects.requireNonNull;

import dev.fuze.component.PolicyKind;
import dev.fuze.component.PreparedRule;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.Rule;
import dev.fuze.component.ScheduleEndpoint;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Failure;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.WorkerPolicy;
import dev.fuze.store.QuarantineEntry;
import dev.fuze.store.Shelves;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Workers. Each is like one distribution rule, with {@code $message} for its parameter. */
public final class WorkerKind implements PolicyKind<WorkerPolicy> {

    private final Graphs graphs;
    private final Shelves shelves;
    private volatile Set<PolicyId> running = Set.of();

    public WorkerKind(Graphs graphs, Shelves shelves) {
        this.graphs = graphs;
        this.shelves = shelves;
    }

    @Override
    public Class<WorkerPolicy> type() {
        return WorkerPolicy.class;
    }

    @Override
    public List<RouteGroup> plan(List<Live<WorkerPolicy>> policies) {
        List<Live<WorkerPolicy>> active =
                policies.stream().filter(Live::running).toList();
        running = active.stream().map(Live::id).collect(Collectors.toSet());
        return active.stream()
                .map(live -> RouteGroup.of(
                        live.id(),
                        live.policy(),
                        () -> WorkerRoutes.of(live.id(), live.policy()).stream()
                                .flatMap(worker -> worker.compile().stream())
                                .toList()))
                .toList();
    }

    @Override
    public void verify(WorkerPolicy policy) {
        policy.workers().forEach((name, worker) -> {
            try {
                PreparedRule.of(Rule.ofWorker(name, worker.cypher()), graphs.of(policy.databaseOf(worker)));
            } catch (PreparedRule.Unusable e) {
                throw new InvalidDocumentException("workers." + name + "." + e.field(), Failure.describe(e));
            }
        });
    }

    @Override
    public Set<String> lanes(WorkerPolicy policy) {
        return policy.workers().keySet().stream()
                .flatMap(name -> Stream.concat(Stream.of(WorkerRoutes.inboxOf(name)), destinationsOf(policy, name)))
                .collect(Collectors.toSet());
    }

    /** A row for a destination that its worker no longer has goes to those that it has now. */
    @Override
    public Set<String> replayLanes(WorkerPolicy policy, QuarantineEntry entry) {
        if (lanes(policy).contains(entry.lane())) {
            return Set.of(entry.lane());
        }
        for (String name : policy.workers().keySet()) {
            if (entry.lane().startsWith(WorkerRoutes.lanesOf(name))) {
                return destinationsOf(policy, name).collect(Collectors.toSet());
            } else if (entry.step().equals(Rule.ofWorker(name, null).name())) {
                return Set.of(WorkerRoutes.inboxOf(name));
            }
        }
        return Set.of();
    }

    @Override
    public void settle(PolicyId id) {
        if (!running.contains(id)) {
            ScheduleEndpoint.forget(shelves, id.toString());
        }
    }

    private static Stream<String> destinationsOf(WorkerPolicy policy, String name) {
        return requireNonNull(policy.workers().get(name)).destinations().stream()
                .map(endpoint -> WorkerRoutes.lanesOf(name) + endpoint.address());
    }
}
