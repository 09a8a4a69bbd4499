package dev.fuze.component;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Json;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Trigger;
import java.util.List;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:triggers} makes a policy's triggers in one database equal to the given ones. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:triggers", title = "Fuze triggers", producerOnly = true)
public final class TriggersEndpoint extends GraphEndpoint {

    @UriParam(description = "A JSON list of triggers, as in a trigger policy.")
    private List<Trigger> definitions = List.of();

    TriggersEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setDefinitions(String json) {
        definitions = List.of(Json.read(UriText.decode(json).getBytes(UTF_8), Trigger[].class));
    }

    @Override
    public String describe() {
        return "the triggers on " + databaseName();
    }

    @Override
    public Producer createProducer() {
        Step install = (batch, _) -> {
            fuze.triggers().install(getPolicy(), credentials(), definitions);
            return batch;
        };
        return producer(install, reachability());
    }
}
