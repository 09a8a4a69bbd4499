package dev.fuze.component.ingest;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Problems;
import dev.fuze.policy.ingest.Format;
import dev.fuze.policy.ingest.RecordDecoder;
import java.util.List;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** {@code fuze:ingest} writes each record of a batch to the graph, once, by a query or by a graph model. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:ingest", title = "Fuze ingest", producerOnly = true)
public final class IngestEndpoint extends GraphEndpoint {

    @UriParam(description = "A stream's format, as JSON.")
    private @Nullable Format format;

    @UriParam(description = "Short for the format CypherJson with this query.")
    private @Nullable String query;

    @UriParam(description = "Gzip, Zlib or Base64, with commas between, in the order in which they are undone.")
    private List<RecordDecoder> decoders = List.of();

    @UriParam(description = "The most messages a second. By default there is no limit.")
    private int maximumPerSecond = Integer.MAX_VALUE;

    @UriParam(description = "Names this stream's marks. With another name, what was written before counts as new.")
    private String run = "";

    @UriParam(defaultValue = "false", description = "Whether the body becomes a batch of each record's entities.")
    private boolean entities;

    public IngestEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    /** What the ids of all of a stream's marks start with. */
    public static String markPrefix(String policy) {
        return policy + "/ingest ";
    }

    public void setFormat(String json) {
        this.format = Options.format(json);
    }

    public void setQuery(String text) {
        query = UriText.decode(text);
        Format json = Format.of(Format.Type.CypherJson, query);
        Problems.validate(json);
        this.format = json;
    }

    public void setDecoders(String names) {
        this.decoders = Options.decoders(names);
    }

    public void setMaximumPerSecond(int maximumPerSecond) {
        if (maximumPerSecond < 1) {
            throw new IllegalArgumentException("maximumPerSecond must be at least 1");
        }
        this.maximumPerSecond = maximumPerSecond;
    }

    public void setRun(String run) {
        this.run = run;
    }

    public void setEntities(boolean entities) {
        this.entities = entities;
    }

    @Override
    public String describe() {
        return "the writes to " + databaseName();
    }

    @Override
    public Producer createProducer() {
        if (format == null) {
            throw new IllegalArgumentException("fuze:ingest needs the option format or query");
        }
        // Hand-written routes share the default name, and one must not take another's write for its own.
        String marks = markPrefix(getPolicy()) + run + (hasPolicy() ? "" : Ids.digest(Json.bytes(format)));
        var ingest = new Ingest(this, format, decoders, marks, entities);
        var pace = new Pace(maximumPerSecond);
        return producer(
                (batch, exchange) -> {
                    pace.await(batch.size());
                    return ingest.apply(graph(), batch, exchange);
                },
                reachability());
    }

    LiveStreams live() {
        return fuze.liveStreams();
    }
}
