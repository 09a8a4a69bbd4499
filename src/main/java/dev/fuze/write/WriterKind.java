package dev.fuze.write;

import dev.fuze.component.PolicyKind;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.write.Lanes;
import dev.fuze.component.write.RequestQuarantine;
import dev.fuze.component.write.Terms;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.store.QuarantineEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The Writer. An inactive policy stops listening, but still lends its settings to the REST requests that name it. */
public final class WriterKind implements PolicyKind<WriterPolicy> {

    @Override
    public Class<WriterPolicy> type() {
        return WriterPolicy.class;
    }

    @Override
    public boolean plansInactive() {
        return true;
    }

    @Override
    public List<RouteGroup> plan(List<Live<WriterPolicy>> policies) {
        var groups = new ArrayList<RouteGroup>();
        groups.add(new RouteGroup(Terms.NO_POLICY, Terms.NO_POLICY, Set.of(), true, WriterRoutes::withoutPolicy));
        for (var live : policies) {
            groups.add(new RouteGroup(
                    live.id() + "/requests", live, Set.of(live.id()), true, () -> WriterRoutes.compile(live)));
        }
        return groups;
    }

    @Override
    public boolean drains(WriterPolicy policy, String lane) {
        return Lanes.holdsRequests(lane) || lane.startsWith(Lanes.DESTINATION);
    }

    @Override
    public Set<String> replayLanes(WriterPolicy policy, QuarantineEntry entry) {
        if (drains(policy, entry.lane())) {
            return Set.of(entry.lane());
        }
        return RequestQuarantine.holdsRequest(entry) ? Set.of(Lanes.REPLAYED) : Set.of();
    }
}
