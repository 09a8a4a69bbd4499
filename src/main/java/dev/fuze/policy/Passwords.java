package dev.fuze.policy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.policy.ingest.SourceSecrets;
import dev.fuze.policy.standing.OutputSecrets;
import java.util.HashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Masks the passwords of a policy's or request's JSON, and puts them back when that JSON replaces it. */
public final class Passwords {

    public static final String MASK = "*****";

    private static final Pattern IN_TEXT =
            Pattern.compile("(?i)(password[\"']?\\s*+:\\s*+)(?:\"(?:[^\"\\\\]|\\\\.)*+\"?|'[^']*+'?|[^\\s,}]*+)");
    private static final Pattern IN_URI = Pattern.compile("://[^/\\s\"@]*+@");

    private Passwords() {}

    /** For what was meant to be JSON, and may not be. Every other byte is kept. */
    public static byte[] maskText(byte[] text) {
        String masked = IN_TEXT.matcher(new String(text, ISO_8859_1)).replaceAll("$1\"" + MASK + "\"");
        return IN_URI.matcher(masked).replaceAll("://" + MASK + "@").getBytes(ISO_8859_1);
    }

    public static <T extends JsonNode> T mask(T tree) {
        forEachLogin(tree, "", (login, _) -> login.put("password", MASK));
        SourceSecrets.mask(tree);
        OutputSecrets.mask(tree);
        return tree;
    }

    /** Only for the same URI and user: otherwise an edit could send a stored password to another server. */
    public static void restore(ObjectNode tree, List<JsonNode> earlier) {
        SourceSecrets.restore(tree, earlier);
        OutputSecrets.restore(tree, earlier);
        var known = new HashMap<List<String>, JsonNode>();
        earlier.forEach(
                version -> forEachLogin(version, "", (login, _) -> known.put(account(login), login.get("password"))));
        forEachLogin(tree, "", (login, path) -> {
            if (MASK.equals(login.get("password").textValue())) {
                JsonNode password = known.get(account(login));
                if (password == null) {
                    throw new InvalidDocumentException(
                            Problems.join(path, "password"),
                            "is masked, and what it replaces holds no password for that uri and username; give the real one");
                }
                login.set("password", password);
            }
        });
    }

    private static List<String> account(ObjectNode login) {
        return List.of(login.path("uri").asText(), login.path("username").asText());
    }

    private static void forEachLogin(JsonNode node, String path, BiConsumer<ObjectNode, String> action) {
        if (node instanceof ObjectNode object && object.has("uri") && object.hasNonNull("password")) {
            action.accept(object, path);
        } else if (node.isObject()) {
            node.forEachEntry((name, child) -> forEachLogin(child, Problems.join(path, name), action));
        } else {
            for (int i = 0; i < node.size(); i++) {
                forEachLogin(node.get(i), path + "[" + i + "]", action);
            }
        }
    }
}
