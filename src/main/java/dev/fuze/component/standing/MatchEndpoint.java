package dev.fuze.component.standing;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.standing.QueryPattern;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:match} takes changes, keeps a pattern's matches up, and appends results to the lane {@code results}. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:match", title = "Fuze match", producerOnly = true)
public final class MatchEndpoint extends GraphEndpoint {

    @UriParam(description = "The pattern: MATCH, WHERE and RETURN.")
    private String pattern = "";

    @UriParam(defaultValue = "DistinctId", description = "One result for each root node, or for each way to match.")
    private QueryPattern.Mode patternMode = QueryPattern.Mode.DistinctId;

    @UriParam(description = "Whether the end of a match is a result too.")
    private boolean includeCancellations;

    public MatchEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setPattern(String pattern) {
        this.pattern = UriText.decode(pattern);
    }

    public void setPatternMode(QueryPattern.Mode patternMode) {
        this.patternMode = patternMode;
    }

    public void setIncludeCancellations(boolean includeCancellations) {
        this.includeCancellations = includeCancellations;
    }

    @Override
    public String describe() {
        return "the pattern";
    }

    @Override
    public Producer createProducer() {
        var matcher = new Matcher(
                this,
                new MatchFinder(new QueryPattern(QueryPattern.Language.Cypher, pattern, patternMode), this::graph),
                new MatchBook(fuze.store().matches(), getPolicy(), includeCancellations),
                fuze.store().backlogs());
        return producer((batch, _) -> matcher.apply(batch), reachability());
    }
}
