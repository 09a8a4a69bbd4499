package dev.fuze.component.standing;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;

/** {@code fuze:results} counts a standing query's results, and shows them to its live clients. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:results", title = "Fuze results", producerOnly = true)
public final class ResultsEndpoint extends FuzeEndpoint {

    /** The lane of the backlog in which results wait to be passed on. */
    public static final String LANE = "results";

    public ResultsEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    @Override
    public String describe() {
        return "the results";
    }

    @Override
    public Producer createProducer() {
        return producer((batch, _) -> publish(batch), null);
    }

    private Batch publish(Batch batch) {
        var good = new ArrayList<Envelope>();
        var results = new ArrayList<Result>();
        for (Envelope message : batch.envelopes()) {
            try {
                results.add(Result.of(message));
                good.add(message);
            } catch (Failure.BadData e) {
                quarantine(describe(), LANE, List.of(new Rejection(message, e)));
            }
        }
        fuze.liveResults().of(getPolicy()).publish(results);
        return batch.with(good);
    }
}
