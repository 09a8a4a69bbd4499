package dev.fuze.component;

import dev.fuze.pipeline.EndpointUri;
import dev.fuze.pipeline.UriText;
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
        int number, @Nullable String cypher, @Nullable String resultKey) {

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
    String name() {
        return "rule " + number;
    }
}
