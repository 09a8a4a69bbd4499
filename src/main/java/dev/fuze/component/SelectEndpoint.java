package dev.fuze.component;

import dev.fuze.message.Batch;
import dev.fuze.pipeline.UriText;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/** {@code fuze:select} keeps the messages that some rules made, and names the lane in which they may wait. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:select", title = "Fuze select", producerOnly = true)
public final class SelectEndpoint extends FuzeEndpoint {

    @UriParam(description = "The numbers of the rules whose messages are kept, with commas between. By default, all.")
    private Set<Integer> rules = Set.of();

    @UriParam(description = "The destination's name in the backlog.")
    private String lane = "";

    SelectEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setRules(String numbers) {
        rules = UriText.list(numbers).stream().map(Integer::valueOf).collect(Collectors.toSet());
    }

    public void setLane(String lane) {
        this.lane = UriText.decode(lane);
    }

    @Override
    public String describe() {
        return "fuze:select";
    }

    @Override
    public Producer createProducer() {
        return producer(
                (batch, _) -> new Batch(
                        batch.envelopes().stream()
                                .filter(envelope -> rules.isEmpty() || rules.contains(envelope.rule()))
                                .toList(),
                        lane),
                null);
    }
}
