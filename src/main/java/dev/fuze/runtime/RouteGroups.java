package dev.fuze.runtime;

import static java.util.Objects.requireNonNull;

import dev.fuze.component.RouteGroup;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Pump;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.component.direct.DirectConsumer;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.ShutdownPrepared;
import org.apache.camel.support.service.ServiceHelper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one place where routes start and stop. Callers take turns. */
final class RouteGroups {

    private static final Logger LOG = LoggerFactory.getLogger(RouteGroups.class);

    private final ModelCamelContext camel;
    private final Map<String, List<RouteDefinition>> routes = new HashMap<>();
    private volatile SequencedMap<String, RouteGroup> running = new LinkedHashMap<>();

    RouteGroups(CamelContext camel) {
        this.camel = (ModelCamelContext) camel;
    }

    List<RouteGroup> running() {
        return List.copyOf(running.values());
    }

    /**
     * Drains and removes what is no longer wanted, last first, and then starts what is new, in order.
     *
     * @return the cause for each group that could not start
     */
    Map<RouteGroup, String> converge(List<RouteGroup> wanted) {
        Map<String, Object> versions = wanted.stream().collect(Collectors.toMap(RouteGroup::name, RouteGroup::version));
        stop(running.reversed().values().stream()
                .filter(group -> !group.version().equals(versions.get(group.name())))
                .map(group -> requireNonNull(routes.remove(group.name())))
                .toList());
        var failures = new HashMap<RouteGroup, String>();
        var started = new LinkedHashMap<String, RouteGroup>();
        for (RouteGroup group : wanted) {
            try {
                if (!routes.containsKey(group.name())) {
                    routes.put(group.name(), start(group));
                }
                started.put(group.name(), group);
            } catch (Exception e) {
                LOG.error("{} could not start: {}", group.name(), Failure.describe(e));
                failures.put(group, Failure.describe(e));
            }
        }
        running = started;
        return failures;
    }

    private List<RouteDefinition> start(RouteGroup group) throws Exception {
        List<RouteDefinition> definitions = group.routes().get();
        requireFreeIds(definitions);
        try {
            camel.addRouteDefinitions(new ArrayList<>(definitions));
            return definitions;
        } catch (Exception e) {
            stop(List.of(definitions));
            throw e;
        }
    }

    /** Camel would replace the route that has the id, and say nothing. */
    void requireFreeIds(List<RouteDefinition> definitions) {
        for (RouteDefinition definition : definitions) {
            if (definition.getId() != null && camel.getRouteDefinition(definition.getId()) != null) {
                throw new IllegalArgumentException("the route id " + definition.getId() + " is taken");
            }
        }
    }

    /** Sources stop first, while the routes that they feed still run. */
    void stop(List<List<RouteDefinition>> groups) {
        List<Route> all = groups.stream()
                .flatMap(List::stream)
                .map(RouteDefinition::getId)
                .filter(Objects::nonNull)
                .map(camel::getRoute)
                .filter(Objects::nonNull)
                .toList();
        var sources = all.stream()
                .map(Route::getConsumer)
                .filter(consumer -> !(consumer instanceof DirectConsumer))
                .toList();
        sources.forEach(ServiceHelper::suspendService);
        all.forEach(RouteGroups::endRedeliveries);
        sources.forEach(ServiceHelper::stopService);
        awaitIdle(all);
        for (List<RouteDefinition> definitions : groups) {
            try {
                camel.removeRouteDefinitions(definitions.reversed());
            } catch (Exception e) {
                LOG.error("Routes could not be removed: {}", Failure.describe(e));
            }
        }
    }

    /** Fuze's own consumers have waited for their exchanges by now. Camel's timer does not. */
    private void awaitIdle(List<Route> stopping) {
        Instant deadline = Instant.now().plus(Pump.DRAIN);
        while (stopping.stream().anyMatch(route -> camel.getInflightRepository().size(route.getId()) > 0)
                && Instant.now().isBefore(deadline)) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    /** A batch that waits for a server gives up, unacknowledged. One that is getting through is left to finish. */
    private static void endRedeliveries(Route route) {
        route.getServices().stream()
                .flatMap(service -> ServiceHelper.getChildServices(service, true).stream())
                .filter(ShutdownPrepared.class::isInstance)
                .forEach(service -> ((ShutdownPrepared) service).prepareShutdown(true, false));
    }
}
