package dev.fuze.component;

import dev.fuze.pipeline.UriText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.util.PropertiesHelper;

/** {@code fuze:filter} runs each rule on each message of a batch, and gives a batch of the rows. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:filter", title = "Fuze filter", producerOnly = true)
public final class FilterEndpoint extends GraphEndpoint {

    @UriParam(
            name = "cypher",
            prefix = "cypher.",
            multiValue = true,
            description =
                    "Runs for each message, which is txData, and each row becomes a message. Number it for several rules: cypher.1.")
    private final Map<Integer, String> cyphers;

    @UriParam(
            name = "resultKey",
            prefix = "resultKey.",
            multiValue = true,
            description = "The column that is sent alone, in place of an object of all columns.")
    private final Map<Integer, String> resultKeys;

    @UriParam(
            name = "rule",
            prefix = "rule.",
            multiValue = true,
            description =
                    "The number by which fuze:select knows a rule; by default its place. A rule with no cypher passes the bytes on.")
    private final Map<Integer, String> keys;

    @UriParam(description = "Changes whenever the route does. A mark of another revision may lag behind the source.")
    private String revision = "";

    /** Takes the rules' options out of the given ones. */
    FilterEndpoint(String uri, FuzeComponent component, Map<String, Object> options) {
        super(uri, component);
        cyphers = take(options, "cypher");
        resultKeys = take(options, "resultKey");
        keys = take(options, "rule");
        if (cyphers.isEmpty() && keys.isEmpty()) {
            throw new IllegalArgumentException("fuze:filter needs the option cypher");
        }
    }

    public void setRevision(String revision) {
        this.revision = UriText.decode(revision);
    }

    @Override
    public String describe() {
        return "the rules";
    }

    @Override
    public Producer createProducer() {
        List<Rule> rules = Stream.concat(cyphers.keySet().stream(), keys.keySet().stream())
                .distinct()
                .sorted()
                .map(n -> new Rule(
                        n,
                        Integer.parseInt(keys.getOrDefault(n, n.toString())),
                        cyphers.get(n),
                        resultKeys.get(n),
                        null))
                .toList();
        var filter = new Filter(this, rules, getPolicy() + "/rules", revision, true);
        return producer(filter::apply, cyphers.isEmpty() ? null : reachability());
    }

    /** An option without a number belongs to rule 0. */
    private static Map<Integer, String> take(Map<String, Object> options, String name) {
        Map<String, Object> numbered = PropertiesHelper.extractProperties(options, name + ".");
        Optional.ofNullable(options.remove(name)).ifPresent(value -> numbered.put("0", value));
        var values = new HashMap<Integer, String>();
        numbered.forEach((number, value) -> values.put(Integer.valueOf(number), UriText.decode(value.toString())));
        return values;
    }
}
