package dev.fuze.broker;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.support.PluginHelper;

/** The settings under {@code fuze.connections.<name>.}. No message from here holds a setting's value. */
public record ConnectionSettings(Settings settings, String name) {

    /** The variables of a connection "kafka-eu" also begin like those of "kafka". */
    private static final Pattern ADDRESS_OF_ANOTHER =
            Pattern.compile("(?!additional|s3\\.)(.+\\.)(brokers|uri|endpoint|region)");

    public Optional<String> find(String option) {
        return settings.find(nameOf(option));
    }

    public String require(String option) {
        return settings.require(nameOf(option));
    }

    public String nameOf(String option) {
        return "fuze.connections." + name + "." + option;
    }

    /** A copy of every option that has a value. */
    public Map<String, String> options() {
        var options = new TreeMap<>(settings.under(nameOf("")));
        List<String> others = options.keySet().stream()
                .map(ADDRESS_OF_ANOTHER::matcher)
                .filter(Matcher::matches)
                .map(address -> address.group(1))
                .toList();
        options.keySet().removeIf(option -> others.stream().anyMatch(option::startsWith));
        options.values().removeIf(String::isEmpty);
        return options;
    }

    /** Sets options on a client's configuration bean. Case and dots do not count, since variables have neither. */
    public void bind(CamelContext context, Object bean, Map<String, String> options) {
        options.forEach((option, value) -> {
            if (!set(context, bean, option, value)) {
                throw unknown(option);
            }
        });
    }

    public Failure.Outage unknown(String option) {
        return new Failure.Outage("the setting " + nameOf(option) + " is not known");
    }

    public Failure.Outage invalid(String option) {
        return new Failure.Outage("the setting " + nameOf(option) + " is not valid");
    }

    private boolean set(CamelContext context, Object bean, String option, String value) {
        String property = option.replace(".", "");
        try {
            return PluginHelper.getBeanIntrospection(context)
                    .setProperty(context, context.getTypeConverter(), bean, property, value, null, false, false, true);
        } catch (Exception _) {
            throw invalid(option);
        }
    }
}
