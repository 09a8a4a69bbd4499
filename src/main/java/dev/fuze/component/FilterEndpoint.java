package dev.fuze.component;

import java.util.List;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;

/** {@code fuze:filter} runs each rule on each message of a batch, and gives a batch of the rows. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:filter", title = "Fuze filter", producerOnly = true)
public final class FilterEndpoint extends GraphEndpoint {

    private final List<Rule> rules;

    FilterEndpoint(String uri, FuzeComponent component, List<Rule> rules) {
        super(uri, component);
        this.rules = rules;
    }

    @Override
    public String describe() {
        return "the rules";
    }

    @Override
    public Producer createProducer() {
        boolean usesDatabase = rules.stream().anyMatch(rule -> rule.cypher() != null);
        return producer(new Filter(this, rules, getPolicy(), true)::apply, usesDatabase ? reachability() : null);
    }
}
