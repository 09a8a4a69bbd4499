package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.Documents;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A broker endpoint as the command line spells it. */
final class EndpointOptions {

    private static final Map<String, String> NAMED_FIELD =
            Map.of("kafka", "topic", "rabbitmq", "exchange", "sqs", "queue");

    @Parameters(
            index = "0",
            paramLabel = "ENDPOINT",
            description = "kafka:TOPIC, rabbitmq:EXCHANGE, sqs:QUEUE, or an endpoint's JSON as in a policy.")
    String address = "";

    @Option(
            names = {"-F", "--field"},
            paramLabel = "NAME=VALUE",
            description = "Another field of the endpoint, such as routingKey, queue, bucket or connection.")
    Map<String, String> fields = new LinkedHashMap<>();

    BrokerEndpoint endpoint() {
        ObjectNode json = address.startsWith("{") ? Documents.parse(address.getBytes(UTF_8)) : fromShortForm();
        fields.forEach(json::put);
        return Documents.read(json, BrokerEndpoint.class);
    }

    private ObjectNode fromShortForm() {
        String[] parts = address.split(":", 2);
        String field = NAMED_FIELD.get(parts[0].toLowerCase(Locale.ROOT));
        if (field == null) {
            throw new IllegalArgumentException(
                    "'" + address + "' is no endpoint; write kafka:TOPIC, rabbitmq:EXCHANGE or sqs:QUEUE");
        }
        ObjectNode json = Json.MAPPER.createObjectNode().put("broker", parts[0]);
        return parts.length == 1 || parts[1].isEmpty() ? json : json.put(field, parts[1]);
    }
}
