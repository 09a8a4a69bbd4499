package dev.fuze.component;

import dev.fuze.pipeline.EndpointUri;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.ForwardingRule;
import dev.fuze.policy.Worker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.camel.util.PropertiesHelper;
import org.jspecify.annotations.Nullable;

/**
 * One rule of {@code fuze:filter}. Its options are {@code cypher.N} and {@code resultKey.N}, or {@code forward.N=true}
 * for a rule that passes the bytes on. Without the number, they belong to rule 0.
 */
public record Rule(
        int number,
        @Nullable String cypher,
        @Nullable String resultKey,
        @Nullable String worker) {

    public Rule(int number, @Nullable String cypher, @Nullable String resultKey) {
        this(number, cypher, resultKey, null);
    }

    /** A worker's query is a rule that finds its message under another name. */
    public static Rule ofWorker(String name, @Nullable String cypher) {
        return new Rule(0, cypher, null, name);
    }

    String parameter() {
        return worker == null ? ForwardingRule.MESSAGE : Worker.MESSAGE;
    }

    public EndpointUri addTo(EndpointUri filter) {
        return cypher == null
                ? filter.with("forward." + number, true)
                : filter.with("cypher." + number, cypher).with("resultKey." + number, resultKey);
    }

    /** Removes the rules' options from those of an endpoint. */
    static List<Rule> takeFrom(Map<String, Object> options) {
        Map<Integer, String> cyphers = take(options, "cypher");
        Map<Integer, String> resultKeys = take(options, "resultKey");
        var numbers = new TreeSet<>(cyphers.keySet());
        numbers.addAll(take(options, "forward").keySet());
        if (numbers.isEmpty()) {
            throw new IllegalArgumentException("fuze:filter needs the option cypher");
        }
        return numbers.stream()
                .map(number -> new Rule(number, cyphers.get(number), resultKeys.get(number)))
                .toList();
    }

    private static Map<Integer, String> take(Map<String, Object> options, String name) {
        Map<String, Object> numbered = PropertiesHelper.extractProperties(options, name + ".");
        Optional.ofNullable(options.remove(name)).ifPresent(value -> numbered.put("0", value));
        var values = new HashMap<Integer, String>();
        numbered.forEach((number, value) -> values.put(Integer.valueOf(number), UriText.decode(value.toString())));
        return values;
    }

    /** The rule in an operator's words. */
    public String name() {
        return worker == null ? "rule " + number : "worker " + worker;
    }
}
