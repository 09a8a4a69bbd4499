package dev.fuze.broker.sqs;

import dev.fuze.broker.ConnectionSettings;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.UriText;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;

/** Batches to and from Amazon SQS, deleted only after the route has succeeded. */
@Component("fuze-sqs")
public final class FuzeSqsComponent extends DefaultComponent {

    private final Map<List<String>, AwsClients> clients = new ConcurrentHashMap<>();

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        return new FuzeSqsEndpoint(uri, this, UriText.decode(remaining));
    }

    /** An object's bytes as they arrive. One that is not there is {@link Failure.BadData}. */
    public InputStream openObject(ConnectionSettings connection, String bucket, String key) {
        return new Bucket(clients(connection, ""), bucket).open(key);
    }

    /** An empty region means the connection's own. */
    AwsClients clients(ConnectionSettings connection, String region) {
        return clients.computeIfAbsent(
                List.of(connection.name(), region), _ -> new AwsClients(getCamelContext(), connection, region));
    }

    @Override
    protected void doStop() throws Exception {
        clients.values().forEach(AwsClients::close);
        clients.clear();
        super.doStop();
    }
}
