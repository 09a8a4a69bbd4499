package dev.fuze.broker;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Broker;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** A connection that the settings name. Its broker is null if nothing tells which it is. */
public record ConfiguredConnection(String name, @Nullable Broker broker) {

    private static final String PREFIX = "fuze.connections.";
    private static final Pattern ADDRESS =
            Pattern.compile("(?!.*\\.(?:additional|s3\\.))(.+)\\.(brokers|uri|endpoint|region)");

    public static List<ConfiguredConnection> all(Settings settings) {
        List<String> options = settings.under(PREFIX).entrySet().stream()
                .filter(option -> !option.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        var found = new TreeMap<String, ConfiguredConnection>();
        options.stream()
                .map(ADDRESS::matcher)
                .filter(java.util.regex.Matcher::matches)
                .forEach(address -> found.put(
                        address.group(1),
                        new ConfiguredConnection(
                                address.group(1),
                                switch (address.group(2)) {
                                    case "brokers" -> Broker.KAFKA;
                                    case "uri" -> Broker.RABBITMQ;
                                    default -> Broker.SQS;
                                })));
        for (String option : options) {
            if (found.keySet().stream().noneMatch(name -> option.startsWith(name + "."))) {
                String name = option.replaceFirst("\\..*", "");
                found.put(
                        name,
                        new ConfiguredConnection(
                                name,
                                Arrays.stream(Broker.values())
                                        .filter(broker ->
                                                broker.defaultConnection().equals(name))
                                        .findAny()
                                        .orElse(null)));
            }
        }
        return List.copyOf(found.values());
    }

    /** Throws unless its servers answer. It asks for a name that need not exist. */
    public void reach(CamelContext camel) throws Exception {
        if (broker == null) {
            throw new Failure.Outage("it has no address");
        }
        String uri = EndpointUri.of("fuze-" + broker.defaultConnection(), "fuze-doctor")
                .with("connection", name)
                .text();
        new BrokerAccess(camel, uri).reach();
    }

    /** What to look at if it cannot be reached. */
    public String advice() {
        String settings = PREFIX + name;
        return switch (broker) {
            case null -> "set " + settings + ".brokers for Kafka, .uri for RabbitMQ or .region for SQS";
            case KAFKA ->
                "see that Kafka runs and advertises an address that can be reached, and check " + settings
                        + ".brokers and its security settings";
            case RABBITMQ ->
                "see that RabbitMQ runs, and check the host, user, password and virtual host in " + settings + ".uri";
            case SQS -> "check " + settings + ".region, .endpoint and .s3Endpoint, and the keys";
        };
    }

    @Override
    public String toString() {
        return "connection " + name;
    }
}
