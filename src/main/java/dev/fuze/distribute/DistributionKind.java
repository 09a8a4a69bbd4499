package dev.fuze.distribute;

import dev.fuze.component.Deliveries;
import dev.fuze.component.MarkNodes;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.PreparedRule;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.Rule;
import dev.fuze.component.RuleKeys;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.DistributionPolicy;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.store.QuarantineEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Distributor. Policies that listen to one queue share its consumer, so that each sees every message. */
public final class DistributionKind implements PolicyKind<DistributionPolicy> {

    private final Graphs graphs;
    private final Settings settings;

    public DistributionKind(Graphs graphs, Settings settings) {
        this.settings = settings;
        this.graphs = graphs;
    }

    @Override
    public Class<DistributionPolicy> type() {
        return DistributionPolicy.class;
    }

    @Override
    public List<RouteGroup> plan(List<Live<DistributionPolicy>> policies) {
        var groups = new ArrayList<RouteGroup>();
        var shared = SharedQueue.among(policies, settings);
        Set<PolicyId> sharing =
                shared.stream().flatMap(group -> group.serves().stream()).collect(Collectors.toSet());
        for (var live : policies) {
            boolean ownsSource = !sharing.contains(live.id());
            if (live.running()) {
                groups.add(RouteGroup.of(
                        live.id(),
                        List.of(live.policy(), ownsSource),
                        () -> DistributionRoutes.compile(live, ownsSource)));
            }
        }
        groups.addAll(shared);
        return groups;
    }

    @Override
    public void verify(DistributionPolicy policy) {
        for (Rule rule : Rule.of(policy)) {
            try {
                if (rule.cypher() != null) {
                    PreparedRule.of(rule, graphs.of(policy.neo4jCredentials()));
                }
            } catch (PreparedRule.Unusable e) {
                throw new InvalidDocumentException(
                        "forwardingRules[" + rule.number() + "]." + e.field(), Failure.describe(e));
            }
        }
    }

    @Override
    public Set<String> lanes(DistributionPolicy policy) {
        return Stream.concat(Stream.of(DistributionRoutes.INBOX), lanesWhere(policy, _ -> true).stream())
                .collect(Collectors.toSet());
    }

    /** A message for a destination that the policy no longer has goes to those that its rule has now. */
    @Override
    public Set<String> replayLanes(DistributionPolicy policy, QuarantineEntry entry) {
        int stored = entry.envelope().rule();
        Optional<Integer> rule =
                RuleKeys.find(stored, Rule.of(policy).stream().map(Rule::key).toList());
        if (entry.lane().isEmpty() || entry.lane().equals(DistributionRoutes.INBOX)) {
            return stored == Envelope.NO_RULE || rule.isPresent() ? Set.of(DistributionRoutes.INBOX) : Set.of();
        }
        return lanes(policy).contains(entry.lane())
                ? Set.of(entry.lane())
                : lanesWhere(
                        policy,
                        destination ->
                                rule.filter(destination.rules()::contains).isPresent());
    }

    @Override
    public void forget(PolicyId id, DistributionPolicy policy) {
        if (policy.forwardingRules().stream().anyMatch(rule -> rule.cypher() != null)) {
            MarkNodes.remove(graphs.of(policy.neo4jCredentials()), id + "/");
        }
    }

    private static Set<String> lanesWhere(DistributionPolicy policy, Predicate<Deliveries.Destination> wanted) {
        return DistributionRoutes.destinations(policy).stream()
                .filter(wanted)
                .map(destination -> destination.endpoint().address())
                .collect(Collectors.toSet());
    }
}
