package dev.fuze.pipeline;

import dev.fuze.message.Batch;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import java.util.List;

/** A destination. Several threads may send at once. */
public interface Sink extends AutoCloseable {

    /**
     * Returns once the destination has confirmed every message, in order, but those that it can never take.
     *
     * @throws Failure.Outage if the batch has to be sent again
     */
    List<Rejection> send(Batch batch) throws InterruptedException;

    @Override
    void close();
}
