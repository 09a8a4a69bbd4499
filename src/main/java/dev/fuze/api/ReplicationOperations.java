package dev.fuze.api;

import dev.fuze.component.replica.Link;
import dev.fuze.runtime.Replication;
import java.util.List;
import java.util.Map;

/** A link's conflicts and its way past a pause; backfills and comparisons. */
record ReplicationOperations(Replication replication) {
    private static final int DEFAULT_DIFFERENCES = 1000;
    private static final int MOST_DIFFERENCES = 100_000;

    private record Conflicts(List<Map<String, Object>> conflicts, List<Map<String, Object>> unmatched) {}

    void addTo(ApiComponent api) {
        api.add("viewConflicts", request -> {
            Link link = replication.link(request.policy());
            return new Conflicts(link.conflicts(), link.unmatched());
        });
        api.add("clearConflicts", request -> {
            replication.link(request.policy()).clear();
            return Answer.DONE;
        });
        api.add(
                "skipReplication",
                request -> Map.of("skipped", replication.link(request.policy()).skip()));
        api.add("backfill", request -> replication.backfill(origin(request)).progress());
        api.add("compare", request -> {
            int limit = (int) request.number("limit", DEFAULT_DIFFERENCES, 0, MOST_DIFFERENCES);
            return replication
                    .compare(origin(request), request.find("to").orElse(null), limit)
                    .progress();
        });
        api.add("viewJob", request -> replication.job(request.require("id")).progress());
        api.add("cancelJob", request -> {
            replication.job(request.require("id")).cancel();
            return Answer.DONE;
        });
    }

    private static Replication.Origin origin(Request request) {
        return new Replication.Origin(
                request.policy(),
                request.find("from").orElse(null),
                request.find("trigger").orElse(null));
    }
}
