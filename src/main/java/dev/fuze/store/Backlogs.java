package dev.fuze.store;

import dev.fuze.message.Batch;
import java.util.Map;
import java.util.function.Consumer;

/** Queues of messages, one for each lane of each policy. */
public interface Backlogs {

    /** The front of a lane. {@code through} is what {@link #remove} takes once it is delivered. */
    record Front(Batch batch, long through) {}

    /** Adds a batch to the end of its lane. */
    void append(String policy, Batch batch);

    Front peek(String policy, String lane);

    void remove(String policy, String lane, long through);

    long size(String policy, String lane);

    /** The number of messages in each lane that has any. */
    Map<String, Long> sizes(String policy);

    /** Tells the listener each lane that is appended to, until the returned action is run. */
    Runnable onAppend(String policy, Consumer<String> listener);
}
