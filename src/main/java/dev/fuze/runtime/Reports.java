package dev.fuze.runtime;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.write.Terms;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Activity;
import dev.fuze.pipeline.Probe;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyStatus;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.trigger.Relay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes {@link Report}s. Servers are asked only now, side by side, so an idle Fuze sends them nothing. */
public final class Reports {

    private static final Duration PROBE_PATIENCE = Duration.ofSeconds(4);

    private final FuzeComponent fuze;
    private final Policies policies;
    private final RouteGroups groups;
    private final Map<Probe, CompletableFuture<Long>> underWay = new ConcurrentHashMap<>();

    Reports(FuzeComponent fuze, Policies policies, RouteGroups groups) {
        this.fuze = fuze;
        this.policies = policies;
        this.groups = groups;
    }

    public Report of(PolicyId id) {
        return begin(policies.get(id)).get();
    }

    /** Every policy, then the requests that name none, and then the relay. */
    public List<Report> all() {
        var begun = new ArrayList<Supplier<Report>>();
        policies.all().forEach(saved -> begun.add(begin(saved)));
        ofUsersRoutes().forEach(name -> begun.add(begin(name, "route", PolicyStatus.ACTIVE, null, _ -> false)));
        begun.add(begin(Terms.NO_POLICY, WriterPolicy.KIND, PolicyStatus.ACTIVE, null, _ -> false));
        begun.add(begin(Relay.NAME, "relay", PolicyStatus.ACTIVE, null, group -> group.vital() && Relay.owns(group)));
        return begun.stream().map(Supplier::get).toList();
    }

    private Set<String> ofUsersRoutes() {
        if (fuze.settings().find(Folders.ROUTES).isEmpty()) {
            return new TreeSet<>();
        }
        Set<String> names = new TreeSet<>(fuze.monitor().running());
        policies.all().forEach(saved -> names.remove(saved.id().toString()));
        groups.running().forEach(group -> names.remove(group.name()));
        names.remove(Terms.NO_POLICY);
        return names;
    }

    private Supplier<Report> begin(SavedPolicy saved) {
        PolicyId id = saved.id();
        return begin(
                id.toString(),
                saved.policy().kind(),
                saved.status(),
                saved.error(),
                group -> group.serves().contains(id));
    }

    private Supplier<Report> begin(
            String policy, String kind, PolicyStatus status, @Nullable String error, Predicate<RouteGroup> included) {
        Set<String> names = new TreeSet<>(Set.of(policy));
        groups.running().stream().filter(included).map(RouteGroup::name).forEach(names::add);
        var probes = new TreeMap<String, Probe>();
        names.forEach(name -> probes.putAll(fuze.monitor().of(name).probes()));
        var answers = new TreeMap<String, CompletableFuture<Long>>();
        probes.forEach((part, probe) -> answers.put(part, ask(probe)));

        return () -> {
            var troubles = new TreeMap<String, String>();
            var waiting = new TreeMap<String, Long>();
            var counts = new LinkedHashMap<String, Long>();
            answers.forEach((part, answer) -> {
                try {
                    waiting.put(part, answer.join());
                } catch (CompletionException e) {
                    troubles.put(
                            part,
                            e.getCause() instanceof TimeoutException
                                    ? "the server does not answer"
                                    : Failure.describe(e));
                }
            });
            for (String name : names) {
                Activity activity = fuze.monitor().of(name);
                activity.troubles().forEach(troubles::putIfAbsent);
                for (Activity.Count count : Activity.Count.values()) {
                    counts.merge(count.name().toLowerCase(Locale.ROOT), activity.get(count), Long::sum);
                }
                fuze.store()
                        .backlogs()
                        .sizes(name)
                        .values()
                        .forEach(size -> waiting.merge("in the store", size, Long::sum));
            }
            waiting.values().removeIf(size -> size == 0);
            return new Report(
                    policy,
                    kind,
                    status,
                    status != PolicyStatus.ACTIVE
                            ? Report.State.STOPPED
                            : troubles.isEmpty() ? Report.State.RUNNING : Report.State.WAITING,
                    error != null ? error : inOneLine(troubles),
                    troubles,
                    probes.values().stream()
                            .flatMap(probe -> probe.notices().stream())
                            .toList(),
                    counts,
                    waiting.values().stream().mapToLong(Long::longValue).sum(),
                    waiting,
                    probes.values().stream()
                            .mapToLong(Probe::oldestMillis)
                            .max()
                            .orElse(0),
                    fuze.store().quarantine().count(policy));
        };
    }

    /** Callers share a question that is under way, so a frozen server is not sent one for each. */
    private CompletableFuture<Long> ask(Probe probe) {
        var answer = underWay.computeIfAbsent(
                probe, _ -> CompletableFuture.supplyAsync(probe::backlog, Thread::startVirtualThread));
        return answer.whenComplete((_, _) -> underWay.remove(probe, answer))
                .copy()
                .orTimeout(PROBE_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    static @Nullable String inOneLine(Map<String, String> troubles) {
        return troubles.isEmpty()
                ? null
                : troubles.entrySet().stream()
                        .map(trouble -> Activity.inWords(trouble.getKey(), trouble.getValue()))
                        .collect(Collectors.joining("; "));
    }
}
