package dev.fuze.component.standing;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Activity;
import java.io.ByteArrayOutputStream;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;

/** {@code fuze:print} writes each message of a batch as a line to standard output. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:print", title = "Fuze print", producerOnly = true)
public final class PrintEndpoint extends FuzeEndpoint {

    public PrintEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    @Override
    public String describe() {
        return "to standard output";
    }

    @Override
    public Producer createProducer() {
        return producer((batch, _) -> print(batch), null);
    }

    /** One write for the batch, so that no other thread's text lands inside a line. */
    @SuppressWarnings("SystemOut")
    private Batch print(Batch batch) {
        var lines = new ByteArrayOutputStream();
        for (Envelope message : batch.envelopes()) {
            lines.writeBytes(requireNonNullElse(message.body(), new byte[0]));
            lines.write('\n');
        }
        System.out.writeBytes(lines.toByteArray());
        if (System.out.checkError()) {
            throw new Failure.Outage("standard output cannot be written");
        }
        activity().add(Activity.Count.SENT, batch.size());
        return batch;
    }
}
