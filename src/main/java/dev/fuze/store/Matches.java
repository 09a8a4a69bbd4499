package dev.fuze.store;

import dev.fuze.message.Batch;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** What each standing query matches at present, by key and by the entities that make up the match. */
public interface Matches {

    /**
     * One match.
     *
     * @param entities the nodes and relationships on which it rests, numbered as the caller likes
     * @param data what was reported for it
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Match(String key, List<Long> entities, byte[] data) {}

    /** Those of the keys that have a match, in the given order. */
    List<Match> find(String policy, Collection<String> keys);

    /** The next matches in the order of their keys. The first are after the empty key. */
    List<Match> page(String policy, String afterKey);

    /** Gives every match that rests on one of the entities, a page at a time. The action may {@link #update}. */
    void forEachWith(String policy, Collection<Long> entities, Consumer<List<Match>> action);

    /** Removes matches, adds others and appends the results to their lane of the backlog: all of it, or none. */
    void update(String policy, List<Match> removed, List<Match> added, Batch results);

    void clear(String policy);
}
