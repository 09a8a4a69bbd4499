package dev.fuze.component.standing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.message.Json;
import dev.fuze.pipeline.BatchProducer;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.standing.PostToEndpoint;
import java.util.function.Supplier;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:post} sends each message of a batch in an HTTP POST of its own, in order. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:post", title = "Fuze post", producerOnly = true)
public final class PostEndpoint extends FuzeEndpoint {

    @UriParam(description = "What the status calls this destination.")
    private String name = "an HTTP endpoint";

    @UriParam(
            description =
                    "The setting that holds the JSON of a PostToEndpoint output, whose secrets so stay out of URIs and logs.")
    private String outputSetting = "";

    public PostEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setName(String name) {
        this.name = UriText.decode(name);
    }

    public void setOutputSetting(String outputSetting) {
        this.outputSetting = outputSetting;
    }

    @Override
    public String describe() {
        return name;
    }

    @Override
    public Producer createProducer() {
        Supplier<PostToEndpoint> target =
                () -> Json.read(fuze.settings().require(outputSetting).getBytes(UTF_8), PostToEndpoint.class);
        // Any request might be taken for a result, so there is nothing to probe with.
        return new BatchProducer(this, new HttpSink(target), () -> 0);
    }
}
