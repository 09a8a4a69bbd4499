package dev.fuze.policy.standing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Passwords;
import dev.fuze.policy.StandingPolicy;
import dev.fuze.policy.ingest.SourceSecrets;
import java.util.List;

/** Masks the secrets in the JSON of a standing query's outputs, and puts them back when that JSON is saved again. */
public final class OutputSecrets {

    private static final String OUTPUTS = "outputs";

    private OutputSecrets() {}

    /** Takes a policy of any kind, with or without earlier versions. */
    public static void mask(JsonNode policy) {
        outputsOf(policy).forEach(OutputSecrets::maskOutput);
        policy.at("/metadata/versions").forEach(OutputSecrets::mask);
    }

    /** Only for an output that is otherwise unchanged: an edit could send a stored secret to another server. */
    public static void restore(ObjectNode policy, List<JsonNode> history) {
        for (var output : outputsOf(policy).properties()) {
            // The queries on the way to it hold no secret, and may change.
            JsonNode given = lastOf(output.getValue());
            if (given instanceof ObjectNode last
                    && !given.has("query")
                    && given.toString().contains(Passwords.MASK)) {
                last.setAll(
                        (ObjectNode)
                                history.reversed().stream()
                                        .map(version ->
                                                lastOf(outputsOf(version).path(output.getKey())))
                                        .filter(known ->
                                                maskOutput(known.deepCopy()).equals(given))
                                        .findFirst()
                                        .orElseThrow(
                                                () -> new InvalidDocumentException(
                                                        OUTPUTS + "." + output.getKey(),
                                                        "has a masked secret, but is not an output that this policy has had; give the real one")));
            }
        }
    }

    /** Any header may be a key. */
    public static JsonNode maskOutput(JsonNode output) {
        JsonNode last = SourceSecrets.maskFields(lastOf(output));
        last.path("headers").properties().forEach(header -> header.setValue(TextNode.valueOf(Passwords.MASK)));
        return output;
    }

    private static JsonNode outputsOf(JsonNode policy) {
        return policy.has(StandingPolicy.PATTERN) ? policy.path(OUTPUTS) : MissingNode.getInstance();
    }

    private static JsonNode lastOf(JsonNode output) {
        return output.hasNonNull("andThen") ? lastOf(output.get("andThen")) : output;
    }
}
