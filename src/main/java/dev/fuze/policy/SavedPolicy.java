package dev.fuze.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Json;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A policy with what Fuze knows about it.
 *
 * @param error why Fuze stopped it
 * @param versions what it replaced, oldest first, each as {@link #toJson} shows it but with its real passwords
 */
public record SavedPolicy(
        PolicyId id,
        Policy policy,
        PolicyStatus status,
        @Nullable String error,
        String createdAt,
        String updatedAt,
        List<JsonNode> versions) {

    private static final int FORMAT = 1;
    private static final int VERSIONS_KEPT = 20;

    private record Stored(
            int format,
            String id,
            JsonNode policy,
            PolicyStatus status,
            @Nullable String error,
            String createdAt,
            String updatedAt,
            List<JsonNode> versions) {}

    public static SavedPolicy create(PolicyId id, Policy policy) {
        String now = now();
        return new SavedPolicy(id, policy, PolicyStatus.INACTIVE, null, now, now, List.of());
    }

    public static SavedPolicy decode(byte[] bytes) {
        Stored stored = Json.read(bytes, Stored.class);
        if (stored.format() != FORMAT) {
            throw new IllegalStateException("the policy " + stored.id() + " was stored by a newer Fuze");
        }
        return new SavedPolicy(
                PolicyId.parse(stored.id()),
                PolicyReader.stored(stored.policy()),
                stored.status(),
                stored.error(),
                stored.createdAt(),
                stored.updatedAt(),
                stored.versions());
    }

    public byte[] encode() {
        JsonNode tree = Json.MAPPER.valueToTree(policy);
        return Json.bytes(new Stored(FORMAT, id.toString(), tree, status, error, createdAt, updatedAt, versions));
    }

    public SavedPolicy revise(Policy revised) {
        List<JsonNode> all = revised.equals(policy) ? versions : history();
        List<JsonNode> kept = List.copyOf(all.subList(Math.max(0, all.size() - VERSIONS_KEPT), all.size()));
        return new SavedPolicy(id, revised, status, error, createdAt, now(), kept);
    }

    public SavedPolicy with(PolicyStatus newStatus, @Nullable String newError) {
        return new SavedPolicy(id, policy, newStatus, newError, createdAt, now(), versions);
    }

    /** Differs between two saved versions even if they are equal, and is not changed by activation. */
    public String revision() {
        return versions.isEmpty()
                ? createdAt
                : versions.getLast().at("/metadata/updatedAt").asText() + "+";
    }

    public boolean isActive() {
        return status == PolicyStatus.ACTIVE;
    }

    /** The policy as the API shows it, with its passwords masked. */
    public ObjectNode toJson() {
        ObjectNode shown = current();
        ArrayNode earlier = shown.withObjectProperty("metadata").putArray("versions");
        versions.forEach(version -> earlier.add(version.<JsonNode>deepCopy()));
        return Passwords.mask(shown);
    }

    /** Every version, this one last. */
    List<JsonNode> history() {
        return Stream.concat(versions.stream(), Stream.of(current())).toList();
    }

    private ObjectNode current() {
        ObjectNode fields = Json.MAPPER.valueToTree(policy);
        ObjectNode shown = fields.objectNode();
        ObjectNode metadata = shown.putObject("metadata").putNull("description").putNull("displayName");
        if (fields.remove("metadata") instanceof ObjectNode given) {
            metadata.setAll(given);
        }
        metadata.put("createdAt", createdAt).put("updatedAt", updatedAt);
        return shown.put("status", status.name()).setAll(fields);
    }

    private static String now() {
        return Instant.ofEpochMilli(System.currentTimeMillis()).toString();
    }
}
