package dev.fuze.pipeline;

import dev.fuze.message.Batch;

/** An open connection to something that hands out batches. One thread uses it; only {@link #wake} is called by another. */
public interface Source extends AutoCloseable {

    /** Whatever is waiting, as soon as anything is. It may come back empty after a while, or when woken. */
    Batch poll() throws InterruptedException;

    /** Settles the batch of the last poll, and returns once the source knows. */
    void acknowledge(Batch batch);

    /** Ends a poll early, or the next one if none is under way. */
    default void wake() {}

    /** Whatever was not acknowledged is delivered again, in order. */
    @Override
    void close();
}
