package dev.fuze.plugin;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Transaction;

/** Finds nodes that have no label, and so no index, with one scan for each key and transaction. */
final class BareNodes {
    private final Map<String, Map<Object, Set<Node>>> byKey = new HashMap<>();
    private final Transaction transaction;

    BareNodes(Transaction transaction) {
        this.transaction = transaction;
    }

    List<Node> find(String key, Object value) {
        if (byKey.putIfAbsent(key, new HashMap<>()) == null) {
            transaction.getAllNodes().forEach(this::notice);
        }
        return requireNonNull(byKey.get(key)).getOrDefault(value, Set.of()).stream()
                .filter(node -> value.equals(valueIfBare(node, key)))
                .toList();
    }

    /** For a node that has just been written. */
    void notice(Node node) {
        byKey.forEach((key, byValue) -> {
            Object value = valueIfBare(node, key);
            if (value != null) {
                byValue.computeIfAbsent(value, absent -> new HashSet<>(2)).add(node);
            }
        });
    }

    private static @Nullable Object valueIfBare(Node node, String key) {
        try {
            return node.getLabels().iterator().hasNext() ? null : GraphValues.fromNeo4j(node.getProperty(key, null));
        } catch (NotFoundException e) {
            return null;
        }
    }
}
