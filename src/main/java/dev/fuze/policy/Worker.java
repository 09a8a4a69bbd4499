package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.cypher.Cypher;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query that runs for each message of its endpoints, or on a schedule.
 *
 * @param route where each row goes, as an object of its columns
 */
public record Worker(
        @Nullable Map<String, Object> metadata,
        String cypher,
        TriggerType triggerType,
        @Nullable List<BrokerEndpoint> listeningEndpoints,
        Interval fixedDelay,
        Interval fixedRate,
        @Nullable List<BrokerEndpoint> route,
        @Nullable Credentials neo4jCredentials)
        implements Checked {

    /** The parameter, or variable, in which a worker finds the message. */
    public static final String MESSAGE = "message";

    private static final Interval DEFAULT_INTERVAL = Interval.of(1000);

    /** What makes a worker run. */
    public enum TriggerType {
        BROKER,
        FIXED_RATE,
        FIXED_DELAY
    }

    public Worker {
        triggerType = requireNonNullElse(triggerType, TriggerType.BROKER);
        fixedDelay = requireNonNullElse(fixedDelay, DEFAULT_INTERVAL);
        fixedRate = requireNonNullElse(fixedRate, DEFAULT_INTERVAL);
    }

    public List<BrokerEndpoint> sources() {
        return requireNonNullElse(listeningEndpoints, List.of());
    }

    public List<BrokerEndpoint> destinations() {
        return requireNonNullElse(route, List.of());
    }

    @Override
    public void check(Problems problems) {
        problems.checkCypher("cypher", () -> Cypher.checkRule(cypher, MESSAGE));
        BrokerEndpoint.checkSources(listeningEndpoints, problems.at("listeningEndpoints"));
        if (triggerType == TriggerType.BROKER) {
            problems.unless(
                    !sources().isEmpty(),
                    "listeningEndpoints",
                    "needs at least one endpoint, unless triggerType is FIXED_RATE or FIXED_DELAY");
        } else {
            problems.unless(sources().isEmpty(), "listeningEndpoints", "is for the triggerType BROKER only");
        }
    }
}
