package dev.fuze.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Workers that start and stop together.
 *
 * @param defaultNeo4jCredentials for workers that name none; by default, the {@code fuze.neo4j} settings
 */
public record WorkerPolicy(
        @Nullable Map<String, Object> metadata,
        Map<String, Worker> workers,
        @Nullable Credentials defaultNeo4jCredentials)
        implements Policy {

    @Override
    public String kind() {
        return "worker";
    }

    @Override
    public List<Credentials> databases() {
        return workers.values().stream()
                .map(this::databaseOf)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** Null stands for the default database. */
    public @Nullable Credentials databaseOf(Worker worker) {
        return worker.neo4jCredentials() != null ? worker.neo4jCredentials() : defaultNeo4jCredentials;
    }

    @Override
    public void check(Problems problems) {
        problems.unless(!workers.isEmpty(), "workers", "needs at least one worker");
    }

    /** Workers may come as a list. Each is then named by its {@code metadata.name}, or by its place. */
    static void nameWorkers(ObjectNode policy) {
        if (policy.get("workers") instanceof ArrayNode list) {
            ObjectNode named = policy.putObject("workers");
            for (int i = 0; i < list.size(); i++) {
                String name = list.get(i).at("/metadata/name").asText("worker-" + i);
                if (named.replace(name, list.get(i)) != null) {
                    throw new InvalidDocumentException("workers[" + i + "].metadata.name", "is used twice");
                }
            }
        }
    }
}
