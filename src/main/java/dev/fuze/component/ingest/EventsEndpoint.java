package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.component.FuzeComponent;
import dev.fuze.message.Ids;
import dev.fuze.pipeline.Source;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.ingest.SourceSecrets;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Base64;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** {@code fuze:events} gives the data of server-sent events, and resumes after the last one that it acknowledged. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:events", title = "Fuze events", consumerOnly = true)
public final class EventsEndpoint extends SourceEndpoint {

    @UriParam(description = "The event stream's URL.")
    private String url = "";

    @UriParam(description = "The name of a setting that holds the whole URL, if that has a login or a key in it.")
    private @Nullable String urlSetting;

    public EventsEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setUrl(String url) {
        this.url = UriText.decode(url);
    }

    public void setUrlSetting(String urlSetting) {
        this.urlSetting = urlSetting;
    }

    @Override
    public String describe() {
        return "the event stream " + SourceSecrets.maskUrl(url);
    }

    @Override
    Source open() {
        String whole = urlSetting == null ? url : fuze.settings().require(urlSetting);
        URI address = URI.create(whole);
        var request = HttpRequest.newBuilder(address)
                .timeout(Duration.ofSeconds(30))
                .header("Accept", "text/event-stream")
                .header("User-Agent", "Fuze");
        if (address.getUserInfo() != null) {
            request.header(
                    "Authorization",
                    "Basic "
                            + Base64.getEncoder()
                                    .encodeToString(address.getUserInfo().getBytes(UTF_8)));
        }
        return new EventSource(this, request.build(), Ids.digest(whole));
    }
}
