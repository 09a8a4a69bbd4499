package dev.fuze.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Masks the passwords of a policy's JSON, and puts them back when that JSON is saved again. */
public final class Passwords {

    public static final String MASK = "*****";

    private Passwords() {}

    public static <T extends JsonNode> T mask(T tree) {
        forEachLogin(tree, "", (login, _) -> login.put("password", MASK));
        return tree;
    }

    /** Only for the same URI and user: otherwise an edit could send a stored password to another server. */
    static void restore(ObjectNode tree, @Nullable SavedPolicy replaced) {
        var known = new HashMap<List<String>, JsonNode>();
        if (replaced != null) {
            replaced.history()
                    .forEach(version ->
                            forEachLogin(version, "", (login, _) -> known.put(account(login), login.get("password"))));
        }
        forEachLogin(tree, "", (login, path) -> {
            if (MASK.equals(login.get("password").textValue())) {
                JsonNode password = known.get(account(login));
                if (password == null) {
                    throw new InvalidDocumentException(
                            Problems.join(path, "password"),
                            "is masked, and this policy holds no password for that uri and username; give the real one");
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
