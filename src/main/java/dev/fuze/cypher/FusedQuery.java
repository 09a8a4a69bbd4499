package dev.fuze.cypher;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One statement that runs a query once for each message of a batch. In its result, column 0 is the message's index
 * and the query's own columns follow.
 */
public final class FusedQuery {
    private final String text;
    private final List<String> columns;
    private final Set<String> names;
    private final String lastIndex;

    FusedQuery(String text, List<String> columns, Set<String> names, String lastIndex) {
        this.text = text;
        this.columns = List.copyOf(columns);
        this.names = Set.copyOf(names);
        this.lastIndex = lastIndex;
    }

    public String text() {
        return text;
    }

    /** The query's own columns. If there are none, the fused statement returns no rows. */
    public List<String> columns() {
        return columns;
    }

    /**
     * Packs the messages' parameters as one list for each name. A name that some message lacks is left out, so the
     * server refuses the batch with the error that it would give that message.
     */
    public Map<String, Object> parameters(List<Map<String, Object>> perMessage) {
        Map<String, Object> packed = new HashMap<>();
        packed.put(lastIndex, perMessage.size() - 1L);
        for (String name : names) {
            if (perMessage.stream().allMatch(message -> message.containsKey(name))) {
                packed.put(
                        name,
                        perMessage.stream().map(message -> message.get(name)).toList());
            }
        }
        return packed;
    }
}
