package dev.fuze.runtime;

import dev.fuze.component.RouteGroup;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.model.RoutesDefinition;
import org.apache.camel.yaml.LwModelToYAMLDumper;

/** A policy's routes in Camel's YAML. They name settings for passwords and brokers, and hold no secret. */
final class RouteYaml {

    private RouteYaml() {}

    static String of(CamelContext camel, List<RouteGroup> groups) {
        var routes = new RoutesDefinition();
        groups.forEach(group -> routes.getRoutes().addAll(group.routes().get()));
        try {
            return new LwModelToYAMLDumper().dumpModelAsYaml(camel, routes, false, false, false, false);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
