package dev.fuze.store;

import dev.fuze.message.Failure;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The Writer's requests, each with as much of its outcome as there is, by {@code fuzeId}. */
public interface RequestStore {

    /** Who sees a request through. */
    enum State {
        /** A broker or the backlog holds it. */
        WAITING,
        /** A synchronous call does, and so after a crash nobody. */
        CALLED,
        FINISHED
    }

    /** The content is the Writer's own, and may hold passwords. */
    @SuppressWarnings("ArrayRecordComponent")
    record Stored(String id, State state, byte[] content) {}

    /**
     * Stores each request whose id is new, and gives the earlier content of the others.
     *
     * @throws Failure.Outage if the store is full, even when there is nothing to claim
     */
    Map<String, byte[]> claim(List<Stored> requests);

    /** Adds or replaces. A full store takes these too, since finishing requests is what empties it. */
    void save(List<Stored> requests);

    /** The content of those that are there. */
    Map<String, byte[]> find(Collection<String> ids);

    Map<String, State> states(Collection<String> ids);

    /** The content of every request in the state {@link State#CALLED}. */
    List<byte[]> called();

    void remove(String id);

    /** Removes the finished requests that are older than this. A store that runs out of room may remove younger ones. */
    void expire(Duration age);
}
