package dev.fuze.component.standing;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.message.Envelope;
import java.util.stream.Stream;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:bare} leaves of each result its data alone. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:bare", title = "Fuze bare", producerOnly = true)
public final class BareEndpoint extends FuzeEndpoint {

    @UriParam(description = "Leaves out cancellations.")
    private boolean onlyPositive;

    public BareEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setOnlyPositive(boolean onlyPositive) {
        this.onlyPositive = onlyPositive;
    }

    @Override
    public String describe() {
        return "fuze:bare";
    }

    @Override
    public Producer createProducer() {
        return producer(
                (batch, _) -> batch.with(
                        batch.envelopes().stream().flatMap(this::bare).toList()),
                null);
    }

    private Stream<Envelope> bare(Envelope message) {
        Result result = Result.of(message);
        return onlyPositive && !result.positive()
                ? Stream.empty()
                : Stream.of(message.derive(message.id(), result.data(), message.rule()));
    }
}
