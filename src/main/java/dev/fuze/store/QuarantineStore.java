package dev.fuze.store;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Messages that could never succeed, oldest first. They stay until an operator replays or drops them. */
public interface QuarantineStore {

    /** A page, and the cursor for the next if there is more. */
    record Page(List<QuarantineEntry> entries, @Nullable Long next) {}

    /** An entry whose id is there already is left as it is. */
    void add(List<QuarantineEntry> entries);

    /** A null policy stands for all; a cursor of 0 for the start. Large entries make a page shorter. */
    Page page(@Nullable String policy, long cursor, int limit);

    Optional<QuarantineEntry> find(String id);

    void remove(List<String> ids);

    long count(String policy);
}
