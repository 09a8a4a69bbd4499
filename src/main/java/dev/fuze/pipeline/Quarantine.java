package dev.fuze.pipeline;

import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import java.util.List;

/** Where messages that can never succeed are kept. */
@FunctionalInterface
public interface Quarantine {

    /**
     * Returns once they are durable.
     *
     * @param step the endpoint that turned them down, in words
     * @param lane where they were going, if that is not a rule's to say; otherwise empty
     * @throws Failure.Outage if the store cannot take them
     */
    void keep(String policy, String step, String lane, List<Rejection> rejections);
}
