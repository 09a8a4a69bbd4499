package dev.fuze.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import dev.fuze.message.Rejection;
import java.util.List;
import java.util.Map;
import org.apache.camel.Component;
import org.apache.camel.Exchange;
import org.apache.camel.spi.UriParam;
import org.apache.camel.support.DefaultEndpoint;

/** An endpoint whose exchanges carry a {@link Batch}, and that reports to a policy. */
public abstract class BatchEndpoint extends DefaultEndpoint {

    private static final String NO_POLICY = "routes";

    @UriParam(defaultValue = "routes", description = "The name under which status and quarantine are kept.")
    private String policy = NO_POLICY;

    protected BatchEndpoint(String uri, Component component) {
        super(uri, component);
    }

    /** This endpoint in an operator's words, such as "Kafka topic orders". */
    public abstract String describe();

    public String getPolicy() {
        return policy;
    }

    /** False in a hand-written route that names none. */
    public boolean hasPolicy() {
        return !policy.equals(NO_POLICY);
    }

    public void setPolicy(String policy) {
        this.policy = UriText.decode(policy);
    }

    public Services services() {
        return Services.of(getCamelContext());
    }

    public Activity activity() {
        return services().monitor().of(policy);
    }

    public void quarantine(String step, String lane, List<Rejection> rejections) {
        if (!rejections.isEmpty()) {
            services().quarantine().keep(policy, step, lane, rejections);
            activity().add(Activity.Count.QUARANTINED, rejections.size());
        }
    }

    /** A body from one of Camel's own consumers becomes a batch of one. */
    public static Batch batchOf(Exchange exchange) {
        Object body = exchange.getMessage().getBody();
        if (body == null || body instanceof Batch) {
            return body instanceof Batch batch ? batch : Batch.EMPTY;
        }
        byte[] bytes = body instanceof Map<?, ?> || body instanceof List<?>
                ? Json.bytes(body)
                : exchange.getMessage().getBody(byte[].class);
        String stream = requireNonNullElse(exchange.getFromRouteId(), "direct");
        return new Batch(List.of(Envelope.of(Ids.fit(exchange.getExchangeId()), bytes, stream)));
    }
}
