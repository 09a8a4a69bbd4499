package dev.fuze.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.component.write.RequestQuarantine;
import dev.fuze.component.write.Terms;
import dev.fuze.policy.PolicyId;
import dev.fuze.runtime.Quarantined;
import dev.fuze.trigger.Relay;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** View, replay, drop and clear quarantine. */
record QuarantineOperations(Quarantined quarantined) {

    private static final int LARGEST_PAGE = 1000;

    private record Listing(
            List<ObjectNode> quarantine, @Nullable Long next) {}

    void addTo(ApiComponent api) {
        api.add("viewQuarantine", this::view);
        api.add("replayQuarantine", request -> quarantined.replayAll(policy(request.allowing("policy"))));
        api.add("replayEntry", request -> {
            quarantined.replay(request.require("id"), request.body().length == 0 ? null : request.body());
            return Answer.DONE;
        });
        api.add("quarantineBacklog", request -> {
            quarantined.takeBacklog(owner(request.require("policy")));
            return Answer.DONE;
        });
        api.add("dropEntry", request -> {
            quarantined.drop(request.require("id"));
            return Answer.DONE;
        });
        api.add("clearQuarantine", request -> {
            String policy = policy(request.allowing("policy"));
            quarantined.clear(policy, entry -> policy != null || RequestQuarantine.holdsRequest(entry));
            return Answer.DONE;
        });
    }

    private Listing view(Request request) {
        var page = quarantined.page(policy(request), request.number("after", 0, 0, Long.MAX_VALUE), (int)
                request.number("limit", LARGEST_PAGE, 1, LARGEST_PAGE));
        return new Listing(page.entries().stream().map(QuarantineJson::of).toList(), page.next());
    }

    private @Nullable String policy(Request request) {
        return request.find("policy").map(this::owner).orElse(null);
    }

    /** A bare name is in the cluster "default", unless a user's route has kept entries under it. */
    private String owner(String name) {
        return name.equals(Relay.NAME)
                        || name.equals(Terms.NO_POLICY)
                        || !quarantined.page(name, 0, 1).entries().isEmpty()
                ? name
                : PolicyId.parse(name).toString();
    }
}
