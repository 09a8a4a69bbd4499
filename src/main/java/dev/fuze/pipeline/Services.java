package dev.fuze.pipeline;

import org.apache.camel.CamelContext;

/** What the endpoints of one CamelContext share. The {@code fuze} component provides it. */
public interface Services {

    Settings settings();

    Monitor monitor();

    Quarantine quarantine();

    static Services of(CamelContext context) {
        return (Services) context.getComponent("fuze");
    }
}
