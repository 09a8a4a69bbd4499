package dev.fuze.broker.kafka;

import dev.fuze.broker.ConnectionSettings;
import dev.fuze.pipeline.UriText;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;

/** Batches to and from Kafka, committed only after the route has succeeded. */
@Component("fuze-kafka")
public final class FuzeKafkaComponent extends DefaultComponent {

    private final Map<String, Cluster> clusters = new ConcurrentHashMap<>();

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        return new FuzeKafkaEndpoint(uri, this, UriText.decode(remaining));
    }

    Cluster cluster(ConnectionSettings connection) {
        return clusters.computeIfAbsent(
                connection.name(), _ -> new Cluster(new ClientProperties(getCamelContext(), connection)));
    }

    @Override
    protected void doStop() throws Exception {
        clusters.values().forEach(Cluster::close);
        clusters.clear();
        super.doStop();
    }
}
