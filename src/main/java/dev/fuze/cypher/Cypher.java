package dev.fuze.cypher;

import java.util.Map;
import java.util.Set;

/** Checks and rewrites statements in Cypher 3, 5 and 25, with no server. Rewriting returns unparsable text as it is. */
public final class Cypher {
    private static final TextCache<String> REWRITTEN = new TextCache<>();
    private static final TextCache<String> BOUND = new TextCache<>();

    private Cypher() {}

    /** Throws {@link InvalidCypherException} unless the text is one valid statement. */
    public static void check(String text) {
        Checks.run(text, Set.of());
    }

    /** Like {@link #check}, for a statement that gets the named variable from {@link #binding}. */
    public static void checkRule(String text, String name) {
        Checks.run(text, Set.of(name));
    }

    /** The statement in the forms that the server has. What it already accepts stays byte for byte. */
    public static String rewrite(String text, ServerVersion server) {
        return server.atLeast(4, 0)
                ? REWRITTEN.get(text, server, () -> Rewriter.rewrite(text, server, Map.of()))
                : text;
    }

    /** The statement with its calls of {@code apoc.trigger} procedures sent to {@code fuze.trigger}. */
    public static String toFuzeTriggers(String text) {
        return REWRITTEN.get(text, FuzeTriggers.class, () -> FuzeTriggers.rewrite(text));
    }

    /** A rewritten trigger statement that needs only APOC Core, and none of the plugin's functions. */
    public static String withoutTriggerFunctions(String text) {
        return REWRITTEN.get(text, InlineTriggerFunctions.class, () -> InlineTriggerFunctions.rewrite(text));
    }

    /** The statement with the variable, wherever it is used undeclared, supplied by the parameter of that name. */
    public static String binding(String text, String name) {
        return BOUND.get(
                text,
                name,
                () -> Statement.tryParse(text)
                        .map(statement -> Binding.apply(statement, name))
                        .orElse(text));
    }
}
