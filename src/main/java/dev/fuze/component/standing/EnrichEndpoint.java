package dev.fuze.component.standing;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.ingest.Format;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:enrich} runs a query in Quine's Cypher for each result, and gives its rows as results. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:enrich", title = "Fuze enrich", producerOnly = true)
public final class EnrichEndpoint extends GraphEndpoint {

    @UriParam(description = "What the status calls this step. Its mark is kept under this name too.")
    private String name = "the query";

    @UriParam(description = "The query.")
    private String query = "";

    @UriParam(defaultValue = "that", description = "The parameter that holds the result.")
    private String parameter = "that";

    @UriParam(description = "Gives the query a result's data alone.")
    private boolean bare;

    public EnrichEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    /** What the ids of a policy's marks start with. */
    public static String markPrefix(Object policy) {
        return policy + "/standing/";
    }

    public void setName(String name) {
        this.name = UriText.decode(name);
    }

    public void setQuery(String query) {
        this.query = UriText.decode(query);
    }

    public void setParameter(String parameter) {
        this.parameter = UriText.decode(parameter);
    }

    public void setBare(boolean bare) {
        this.bare = bare;
    }

    @Override
    public String describe() {
        return name;
    }

    @Override
    public Producer createProducer() {
        var enrichment = new Enrichment(this, Format.of(query, parameter), bare);
        return producer((batch, exchange) -> enrichment.apply(graph(), batch, exchange), null);
    }
}
