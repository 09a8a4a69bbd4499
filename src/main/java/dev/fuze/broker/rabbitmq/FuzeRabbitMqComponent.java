package dev.fuze.broker.rabbitmq;

import dev.fuze.broker.ConnectionSettings;
import dev.fuze.pipeline.UriText;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;

/** Batches to and from RabbitMQ, with publisher confirms, and acknowledged only after the route has succeeded. */
@Component("fuze-rabbitmq")
public final class FuzeRabbitMqComponent extends DefaultComponent {

    private final Map<String, Connections> connections = new ConcurrentHashMap<>();

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        return new FuzeRabbitMqEndpoint(uri, this, UriText.decode(remaining));
    }

    Connections connections(ConnectionSettings settings) {
        return connections.computeIfAbsent(settings.name(), _ -> new Connections(getCamelContext(), settings));
    }

    @Override
    protected void doStop() throws Exception {
        connections.values().forEach(Connections::close);
        connections.clear();
        super.doStop();
    }
}
