package dev.fuze.policy.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Passwords;
import java.util.List;
import java.util.regex.Pattern;

/** Masks the secrets in the JSON of a stream's source, and puts them back when that JSON is saved again. */
public final class SourceSecrets {

    private static final Pattern SECRET =
            Pattern.compile("(?i).*(password|secret|token|accessKeyId|jaas\\.config|user\\.info|credentials|\\.key).*");

    private SourceSecrets() {}

    /** Takes a policy of any kind, with or without earlier versions. */
    public static void mask(JsonNode policy) {
        policy.findValues(IngestPolicy.SOURCE).forEach(SourceSecrets::maskFields);
    }

    /** Only for a source that is otherwise unchanged: an edit could send a stored secret to another server. */
    public static void restore(ObjectNode policy, List<JsonNode> history) {
        JsonNode given = policy.path(IngestPolicy.SOURCE);
        if (given.toString().contains(Passwords.MASK)) {
            policy.set(
                    IngestPolicy.SOURCE,
                    history.reversed().stream()
                            .map(version -> version.path(IngestPolicy.SOURCE))
                            .filter(source ->
                                    maskFields(source.deepCopy()).toString().equals(given.toString()))
                            .findFirst()
                            .orElseThrow(
                                    () -> new InvalidDocumentException(
                                            IngestPolicy.SOURCE,
                                            "has a masked secret, but is not a source that this policy has had; give the real one")));
        }
    }

    /** A login, and every value of the query, since any of them may be a key. */
    public static String maskUrl(String url) {
        return url.replaceFirst("(?<=://)[^/?#]*@", Passwords.MASK + "@")
                .replaceAll("([?&][^=&]*=)[^&]*", "$1" + Passwords.MASK);
    }

    /** Masks, in place, each URL and each field whose name speaks of a secret. */
    public static JsonNode maskFields(JsonNode node) {
        if (node instanceof ObjectNode object) {
            for (var field : object.properties()) {
                if (!field.getValue().isTextual()) {
                    maskFields(field.getValue());
                } else if (field.getKey().equals("url")) {
                    field.setValue(object.textNode(maskUrl(field.getValue().asText())));
                } else if (SECRET.matcher(field.getKey()).matches()) {
                    field.setValue(object.textNode(Passwords.MASK));
                }
            }
        }
        return node;
    }
}
