package dev.fuze.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a saved body into a policy and the status that it asks for. */
public final class PolicyReader {

    /** A null status leaves the policy as active or inactive as it was. */
    public record Submission(Policy policy, @Nullable PolicyStatus status) {}

    private record Kind(Class<? extends Policy> type, List<String> keys) {}

    private record StatusField(@Nullable PolicyStatus status) {}

    private static final List<Kind> KINDS = List.of(
            new Kind(DistributionPolicy.class, List.of("listeningBrokerEndpoint", "forwardingRules")),
            new Kind(IngestPolicy.class, List.of(IngestPolicy.SOURCE)),
            new Kind(StandingPolicy.class, List.of(StandingPolicy.PATTERN)),
            new Kind(TriggerPolicy.class, List.of("triggers", "instances")),
            // Before the writer, with which it shares defaultNeo4jCredentials.
            new Kind(WorkerPolicy.class, List.of("workers")),
            new Kind(
                    WriterPolicy.class,
                    List.of(
                            "defaultNeo4jCredentials",
                            "listeningBrokerEndpoints",
                            "txRequestBrokerEndpoints",
                            "txDataBrokerEndpoints",
                            "maxWriteAttempts",
                            "maxReadAttempts",
                            "minBatchSize",
                            "maxBatchSize")));

    private PolicyReader() {}

    /** Masked passwords are taken from the policy that is being replaced. */
    public static Submission read(byte[] json, @Nullable SavedPolicy replaced) {
        ObjectNode tree = Documents.parse(json);
        // It tells an editor where the JSON Schema is.
        tree.remove("$schema");
        // Answers wrap a policy, and saving one back as it came should work.
        if (tree.size() == 1 && tree.get("policy") instanceof ObjectNode wrapped) {
            tree = wrapped;
        }
        var status = Documents.bind(tree.objectNode().set("status", tree.remove("status")), StatusField.class);
        if (tree.get("metadata") instanceof ObjectNode metadata) {
            metadata.remove(List.of("createdAt", "updatedAt", "versions"));
            // What answers add to every policy is no change to it.
            metadata.removeNulls();
            if (metadata.isEmpty()) {
                tree.remove("metadata");
            }
        }
        WorkerPolicy.nameWorkers(tree);
        Passwords.restore(tree, replaced == null ? List.of() : replaced.history());
        return new Submission(Documents.read(tree, typeOf(tree)), status.status());
    }

    /** Reads what Fuze stored. It is not validated, so that it still opens when the rules have tightened. */
    static Policy stored(JsonNode tree) {
        return Documents.bind(tree, typeOf(tree));
    }

    private static Class<? extends Policy> typeOf(JsonNode tree) {
        for (Kind kind : KINDS) {
            if (kind.keys().stream().anyMatch(tree::has)) {
                return kind.type();
            }
        }
        if (tree.has("tasks")) {
            throw new InvalidDocumentException(
                    "tasks", "orchestrator policies are not supported; save each task's policy");
        }
        throw new InvalidDocumentException(
                "",
                "the kind of policy is unclear: it has the fields %s, and needs one of %s"
                        .formatted(
                                tree.propertyStream()
                                        .map(Map.Entry::getKey)
                                        .limit(20)
                                        .toList(),
                                KINDS.stream()
                                        .flatMap(kind -> kind.keys().stream())
                                        .toList()));
    }
}
