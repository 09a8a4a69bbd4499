package dev.fuze.component.replica;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.change.replica.Shipment;
import dev.fuze.component.FuzeComponent;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Probe;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;

/** {@code fuze:apply} applies txData to a database. It fails, and so pauses its route, while a transaction cannot apply. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:apply", title = "Fuze apply", producerOnly = true)
public final class ApplyEndpoint extends GraphEndpoint {
    /** The lane to which this step's quarantined messages are replayed. */
    public static final String REPLAYS = "changes";

    public ApplyEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    @Override
    public String describe() {
        return "replication to " + databaseName();
    }

    @Override
    public Producer createProducer() {
        return producer((batch, _) -> apply(batch), new Standing());
    }

    private Batch apply(Batch batch) {
        var shipments = new ArrayList<Shipment>(batch.size());
        var rejections = new ArrayList<Rejection>();
        for (Envelope envelope : batch.envelopes()) {
            try {
                shipments.add(Shipments.read(requireNonNullElse(envelope.body(), new byte[0]), getPolicy()));
            } catch (Failure.BadData e) {
                rejections.add(new Rejection(envelope, e));
            }
        }
        if (!shipments.isEmpty()) {
            link().apply(shipments);
        }
        quarantine(describe(), REPLAYS, rejections);
        return batch;
    }

    private Link link() {
        return new Link(graph(), getPolicy());
    }

    private final class Standing implements Probe {
        private volatile List<String> notices = List.of();

        @Override
        public long backlog() {
            Link link = link();
            notices = link.notices();
            return link.held();
        }

        @Override
        public List<String> notices() {
            return notices;
        }
    }
}
