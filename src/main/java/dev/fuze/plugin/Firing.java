package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.TxData;
import dev.fuze.change.replica.Shipment;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a trigger fires on.
 *
 * @param causes the triggers whose statements led to the change; none for a client's transaction
 */
record Firing(
        Change change,
        long sequence,
        long predecessor,
        Set<String> causes,
        @Nullable Shipment shipment) {
    private static final long UNCOMMITTED = -1;

    static Firing uncommitted(Change change, Set<String> causes) {
        return new Firing(change, UNCOMMITTED, UNCOMMITTED, causes, null);
    }

    long commitTime() {
        return sequence == UNCOMMITTED ? UNCOMMITTED : change.commitTime();
    }

    Map<String, Object> txData(Trigger trigger) {
        Map<String, Object> txData = TxData.of(change, trigger.config().uids(), sequence);
        if (shipment == null) {
            return txData;
        }
        // First, so that a target need read no further.
        Map<String, Object> shipped = new LinkedHashMap<>(Map.of(Shipment.KEY, shipment.toJson()));
        shipped.putAll(txData);
        return shipped;
    }

    Set<String> causesWith(Trigger trigger) {
        Set<String> longer = new HashSet<>(causes);
        longer.add(trigger.name());
        return longer;
    }
}
