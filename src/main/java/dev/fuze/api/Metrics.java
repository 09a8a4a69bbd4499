package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.policy.PolicyStatus;
import dev.fuze.runtime.Report;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;

/** Reports in Prometheus's format. A registry lasts for one scrape, so a deleted policy leaves no series behind. */
final class Metrics {

    private Metrics() {}

    static Answer of(List<Report> reports) {
        var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            new JvmMemoryMetrics().bindTo(registry);
            new UptimeMetrics().bindTo(registry);
            reports.forEach(report -> add(registry, report));
            return new Answer(
                    200,
                    "text/plain; version=0.0.4; charset=utf-8",
                    registry.scrape().getBytes(UTF_8));
        } finally {
            registry.close();
        }
    }

    private static void add(PrometheusMeterRegistry registry, Report report) {
        Tags tags = Tags.of("policy", report.policy(), "kind", report.kind());
        report.counts()
                .forEach((name, count) ->
                        registry.counter("fuze.messages." + name, tags).increment(count.doubleValue()));
        Map.<String, Number>of(
                        "fuze.policy.active",
                        report.status() == PolicyStatus.ACTIVE ? 1 : 0,
                        "fuze.policy.healthy",
                        report.healthy() ? 1 : 0,
                        "fuze.backlog.messages",
                        report.backlog(),
                        "fuze.quarantine.messages",
                        report.quarantine(),
                        "fuze.outbox.oldest.seconds",
                        report.oldestMillis() / 1000.0)
                .forEach((name, value) ->
                        Gauge.builder(name, () -> value).tags(tags).register(registry));
    }
}
