package dev.fuze.api;

import dev.fuze.policy.PolicyStatus;
import dev.fuze.runtime.Report;
import dev.fuze.runtime.Reports;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whether Fuze is up, whether all that it needs is, and how each policy is doing. */
record StatusOperations(Reports reports) {

    record Health(String status, List<Check> checks) {}

    record Check(String name, String status, @Nullable String cause) {}

    void addTo(ApiComponent api) {
        api.add("status", _ -> Map.of("status", "OK"));
        api.add("health", _ -> health());
        api.add("metrics", _ -> Metrics.of(reports.all()));
        api.add("forwardingStatus", request -> reports.of(request.policy()));
        api.add("allForwardingStatus", _ -> Map.of("policies", reports.all()));
    }

    private Answer health() {
        List<Report> watched = reports.all().stream()
                .filter(report -> report.status() != PolicyStatus.INACTIVE)
                .toList();
        boolean healthy = watched.stream().allMatch(Report::healthy);
        List<Check> checks = watched.stream()
                .map(report -> new Check(
                        report.policy(),
                        word(report.healthy()),
                        report.state() == Report.State.STOPPED
                                ? "stopped on an error; forwardingStatus has it"
                                : report.cause()))
                .toList();
        return Answer.json(healthy ? 200 : 503, new Health(word(healthy), checks));
    }

    private static String word(boolean healthy) {
        return healthy ? "UP" : "DOWN";
    }
}
