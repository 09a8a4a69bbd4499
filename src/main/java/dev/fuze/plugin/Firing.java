package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.TxData;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What a trigger fires on.
 *
 * @param causes the triggers whose statements led to the change; none for a client's transaction
 */
record Firing(Change change, long sequence, long predecessor, Set<String> causes) {

    private static final long UNCOMMITTED = -1;

    static Firing uncommitted(Change change, Set<String> causes) {
        return new Firing(change, UNCOMMITTED, UNCOMMITTED, causes);
    }

    long commitTime() {
        return sequence == UNCOMMITTED ? UNCOMMITTED : change.commitTime();
    }

    Map<String, Object> txData(Trigger trigger) {
        return TxData.of(change, trigger.config().uids(), sequence);
    }

    Set<String> causesWith(Trigger trigger) {
        Set<String> longer = new HashSet<>(causes);
        longer.add(trigger.name());
        return longer;
    }
}
