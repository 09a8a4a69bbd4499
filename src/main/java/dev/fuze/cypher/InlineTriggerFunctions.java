package dev.fuze.cypher;

import org.jspecify.annotations.Nullable;

/** Spells out the plugin's two trigger functions, for a server that has only APOC Core, which lacks them. */
final class InlineTriggerFunctions extends Printer {

    private static final String FROM_LABELS =
            "apoc.coll.toSet(apoc.coll.flatten([_fuzeKey IN keys(%1$s) WHERE (%2$s) IS NULL OR _fuzeKey = (%2$s) | (%1$s)[_fuzeKey]]))";
    private static final String FROM_PROPERTIES =
            "apoc.coll.toSet([_fuzeChange IN apoc.coll.flatten([_fuzeKey IN keys(%1$s) | (%1$s)[_fuzeKey]])"
                    + " WHERE (%2$s) IS NULL OR (%2$s) IN labels(_fuzeChange.node) | _fuzeChange.node])";

    private InlineTriggerFunctions() {}

    static String rewrite(String text) {
        return Statement.tryParse(text)
                .map(statement -> statement.print(new InlineTriggerFunctions()))
                .orElse(text);
    }

    @Override
    @Nullable
    String replace(Syntax node) {
        if (!node.callee().startsWith("fuze.trigger.") || node.expressions().size() != 2) {
            return null;
        }
        String entries = print(node.expressions().getFirst());
        String name = print(node.expressions().getLast());
        return switch (node.callee()) {
            case "fuze.trigger.nodesbylabel" ->
                (entries.endsWith("Properties") ? FROM_PROPERTIES : FROM_LABELS).formatted(entries, name);
            case "fuze.trigger.propertiesbykey" -> "coalesce((%s)[%s], [])".formatted(entries, name);
            default -> null;
        };
    }
}
