package dev.fuze.runtime;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.fuze.component.RouteGroup;
import dev.fuze.pipeline.Settings;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.errorhandler.DeadLetterChannelDefinition;
import org.apache.camel.model.errorhandler.DefaultErrorHandlerDefinition;
import org.apache.camel.yaml.LwModelToYAMLDumper;

/** A policy's routes in Camel's YAML. They name settings for passwords and brokers, and hold no secret. */
final class RouteYaml {

    private static final YAMLMapper YAML = YAMLMapper.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .build();

    private static final Pattern PASSWORD_SETTING = Pattern.compile("fuze\\.passwords\\.[\\w.-]+");

    private RouteYaml() {}

    static String of(CamelContext camel, List<RouteGroup> groups) {
        try {
            ArrayNode routes = YAML.createArrayNode();
            for (RouteGroup group : groups) {
                for (RouteDefinition route : group.routes().get()) {
                    routes.add(dump(camel, route));
                }
            }
            String yaml = YAML.writeValueAsString(routes);
            return placeholdersOf(yaml) + yaml;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static String placeholdersOf(String yaml) {
        return PASSWORD_SETTING
                .matcher(yaml)
                .results()
                .map(java.util.regex.MatchResult::group)
                .distinct()
                .map(name -> "# Needs a password in the property " + name + " or the variable "
                        + Settings.variableFor(name) + "\n")
                .collect(Collectors.joining());
    }

    /** Camel 4.17 dumps a route's error handler as an empty step, which it cannot load, so that part is added here. */
    private static JsonNode dump(CamelContext camel, RouteDefinition route) throws Exception {
        var handler = (DefaultErrorHandlerDefinition) route.getErrorHandler().getErrorHandlerType();
        route.setErrorHandler(null);
        JsonNode dumped = YAML.readTree(
                        new LwModelToYAMLDumper().dumpModelAsYaml(camel, route, false, false, false, false))
                .get(0);
        ObjectNode errorHandler = dumped.withObject("/route/errorHandler");
        ObjectNode options = handler instanceof DeadLetterChannelDefinition channel
                ? errorHandler
                        .putObject("deadLetterChannel")
                        .put("deadLetterUri", channel.getDeadLetterUri())
                        .put("deadLetterHandleNewException", channel.getDeadLetterHandleNewException())
                : errorHandler.putObject("defaultErrorHandler");
        options.set("redeliveryPolicy", YAML.valueToTree(handler.getRedeliveryPolicy()));
        return dumped;
    }
}
