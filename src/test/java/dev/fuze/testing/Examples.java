package dev.fuze.testing;

import dev.fuze.devstack.Neo4jServer;
import dev.fuze.policy.BrokerEndpoint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the JSON of policies. The maps can be changed, to add a field. */
public final class Examples {

    private Examples() {}

    /** From pairs of name and value. */
    public static Map<String, Object> object(Object... fields) {
        var object = new LinkedHashMap<String, Object>();
        for (int i = 0; i < fields.length; i += 2) {
            object.put((String) fields[i], fields[i + 1]);
        }
        return object;
    }

    public static Map<String, Object> distribution(BrokerEndpoint source, Object... rules) {
        return object("listeningBrokerEndpoint", source, "forwardingRules", List.of(rules));
    }

    /** A rule that sends its column {@code out}, or with no Cypher the bytes. */
    public static Map<String, Object> rule(@Nullable String cypher, BrokerEndpoint... destinations) {
        return rule(cypher, object("brokers", List.of(destinations)));
    }

    public static Map<String, Object> rule(@Nullable String cypher, Map<String, Object> multicast) {
        return object("cypher", cypher, "resultKey", cypher == null ? null : "out", "multicast", multicast);
    }

    public static Map<String, Object> triggers(Neo4jServer database, Object... triggers) {
        return object("instances", Map.of("db", TestFuze.credentials(database)), "triggers", List.of(triggers));
    }

    public static Map<String, Object> trigger(String phase, String cypher) {
        return object(
                "triggerName",
                TestBroker.uniqueName(),
                "phase",
                phase,
                "triggerCypher",
                cypher,
                "uidKeys",
                List.of("ref"));
    }

    /** Messages {@code {"n":from}} and onwards, without {@code until}. */
    public static List<String> numbered(int from, int until) {
        return IntStream.range(from, until).mapToObj(n -> "{\"n\":" + n + "}").toList();
    }

    public static List<String> numbers(int from, int until) {
        return IntStream.range(from, until).mapToObj(String::valueOf).toList();
    }
}
