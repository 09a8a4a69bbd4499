package dev.fuze.pipeline;

import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import java.util.List;

/** The broker confirmed the rest of a batch, but had no queue for these messages. */
public final class Unroutable extends Failure.Outage {

    private static final long serialVersionUID = 1L;

    private final transient List<Envelope> returned;

    public Unroutable(String message, List<Envelope> returned) {
        super(message);
        this.returned = returned;
    }

    public List<Envelope> returned() {
        return returned;
    }
}
