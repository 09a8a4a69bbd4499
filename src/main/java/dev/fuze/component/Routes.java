package dev.fuze.component;

import java.util.ArrayList;
import java.util.List;
import org.apache.camel.model.ErrorHandlerDefinition;
import org.apache.camel.model.RedeliveryPolicyDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.errorhandler.DeadLetterChannelDefinition;
import org.apache.camel.model.errorhandler.DefaultErrorHandlerDefinition;

/**
 * Collects the routes of one group, under one prefix. Steps quarantine bad data themselves, so whatever reaches an
 * error handler is worth another attempt.
 */
public final class Routes {

    private static final int FOR_EVER = -1;

    private final String prefix;
    private final List<RouteDefinition> definitions = new ArrayList<>();

    public Routes(String prefix) {
        this.prefix = prefix;
    }

    /** The URI that calls the route of this name. */
    public String direct(String name) {
        return "direct:" + prefix + "." + name;
    }

    /** The URI of a timer of this group that fires at once. Further options follow with {@code &}. */
    public String timer(String name) {
        return "timer:" + prefix + "." + name + "?delay=0&synchronous=true";
    }

    /** A route that waits for as long as a step fails. */
    public RouteDefinition from(String name, String uri) {
        return add(name, uri, new DefaultErrorHandlerDefinition(), FOR_EVER);
    }

    /** As {@link #from}, for a route that {@link #direct} calls. */
    public RouteDefinition named(String name) {
        return from(name, direct(name));
    }

    /** A route that hands its batch to another route once a step has used up its retries. */
    public RouteDefinition named(String name, int retries, String fallback) {
        var handler = new DeadLetterChannelDefinition(direct(fallback));
        // By default Camel counts a failure of the fallback as success, and the source would be acknowledged.
        handler.setDeadLetterHandleNewException("false");
        return add(name, direct(name), handler, retries);
    }

    public List<RouteDefinition> definitions() {
        return definitions;
    }

    private RouteDefinition add(String name, String uri, DefaultErrorHandlerDefinition handler, int retries) {
        var policy = new RedeliveryPolicyDefinition();
        policy.setMaximumRedeliveries(String.valueOf(retries));
        policy.setRedeliveryDelay("100");
        policy.setUseExponentialBackOff("true");
        policy.setMaximumRedeliveryDelay("2000");
        policy.setAllowRedeliveryWhileStopping("false");
        // The policy's status has the cause, and logs it once.
        policy.setLogExhausted("false");
        handler.setRedeliveryPolicy(policy);
        var errorHandler = new ErrorHandlerDefinition();
        errorHandler.setErrorHandlerType(handler);

        var route = new RouteDefinition(uri);
        route.setId(prefix + "." + name);
        route.setErrorHandler(errorHandler);
        definitions.add(route);
        return route;
    }
}
