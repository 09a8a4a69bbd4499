package dev.fuze.change;

import java.util.List;
import java.util.Map;

/**
 * The net effect of one transaction, with each fact stated once and each value in its exact type.
 *
 * @param commitTime when the commit began, in epoch milliseconds
 * @param metadata what the client attached to the transaction
 */
public record Change(
        long commitTime, Map<String, Object> metadata, List<NodeChange> nodes, List<RelationshipChange> relationships) {

    public boolean isEmpty() {
        return nodes.isEmpty() && relationships.isEmpty();
    }
}
