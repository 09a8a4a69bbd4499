package dev.fuze.component;

import dev.fuze.message.Ids;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds a rule again after its policy was edited, for the rows and quarantined messages that name it. A key is half a
 * digest of the rule's query and half one of its destinations, so it outlasts a move of the rule and an edit of either.
 */
public final class RuleKeys {

    private static final int HALF_BITS = 15;
    private static final int DESTINATIONS = (1 << HALF_BITS) - 1;
    private static final int QUERY = DESTINATIONS << HALF_BITS;

    private RuleKeys() {}

    public static int of(String query, String destinations) {
        return (half(query) << HALF_BITS) | half(destinations);
    }

    /** Today's key for a stored one. Empty if that rule is gone, or could be one of several. */
    public static Optional<Integer> find(int stored, Collection<Integer> today) {
        if (today.contains(stored)) {
            return Optional.of(stored);
        }
        return Stream.of(QUERY, DESTINATIONS)
                .map(half -> today.stream()
                        .distinct()
                        .filter(key -> (key & half) == (stored & half))
                        .toList())
                .filter(candidates -> candidates.size() == 1)
                .map(List::getFirst)
                .findFirst();
    }

    private static int half(String text) {
        return HexFormat.fromHexDigits(Ids.digest(text), 0, 4) & DESTINATIONS;
    }
}
