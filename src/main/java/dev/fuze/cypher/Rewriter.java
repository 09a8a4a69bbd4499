package dev.fuze.cypher;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a statement for a server of version 4 or later, changing only what that server no longer has. */
final class Rewriter extends HoistingPrinter {
    final ServerVersion server;
    final Kinds kinds;

    private final boolean mayRunAsCypher25;

    private Rewriter(Statement statement, ServerVersion server, Map<String, Kind> given) {
        super(statement, new Variables(statement, Set.of()));
        this.server = server;
        this.kinds = new Kinds(variables, given);
        this.mayRunAsCypher25 =
                server.atLeast(2025, 6) && !statement.prefix().options().contains("5");
    }

    static String rewrite(String text, ServerVersion server, Map<String, Kind> given) {
        return Statement.tryParse(text)
                .map(statement -> {
                    String printed = statement.print(new Rewriter(statement, server, given));
                    return statement
                            .prefix()
                            .rewrite(server)
                            .map(prefix -> prefix + printed.substring(statement.root().start))
                            .orElse(printed);
                })
                .orElse(text);
    }

    @Override
    @Nullable
    String replaceInPlace(Syntax node) {
        String forVersion4 = switch (node.rule) {
            case "stringLiteral" -> nestedQuery(node);
            case "labelExpression4" -> relationshipTypes(node);
            default -> node.modernSpelling;
        };
        if (forVersion4 != null) {
            return forVersion4;
        }
        if (!server.atLeast(5, 0)) {
            return OldFunctions.rewrite(node, this);
        }
        if (isCondition(node) && kinds.of(node).shape() == Kind.Shape.LIST) {
            return "NOT isEmpty(" + printParts(node) + ")";
        }
        return switch (node.rule) {
            case "withClause", "returnClause" ->
                GroupingKeys.areImplicit(node, this) ? GroupingKeys.split(node, this) : null;
            case "createIndex", "createConstraint" -> OldSchemaCommands.rewrite(node);
            case "patternExpression" -> isValue(node) ? paths(node) : null;
            case "UNSIGNED_OCTAL_INTEGER" -> node.value.startsWith("0o") ? null : "0o" + node.value.substring(1);
            case "UNSIGNED_HEX_INTEGER" -> node.value.startsWith("0X") ? "0x" + node.value.substring(2) : null;
            case "setItem" -> copiedProperties(node);
            default -> OldFunctions.rewrite(node, this);
        };
    }

    @Override
    boolean needsAlias(Syntax item) {
        return Projection.isNamedByText(item)
                && server.atLeast(5, 0)
                && item.isInside("subqueryClause")
                && !item.isInside("existsExpression", "countExpression", "collectExpression");
    }

    private @Nullable String nestedQuery(Syntax literal) {
        return NestedQueries.edit(literal, (query, call) -> {
            Map<String, Kind> given = new HashMap<>();
            for (Syntax map : call.all("map")) {
                List<Syntax> keys = map.all("propertyKeyName");
                List<Syntax> values = map.expressions();
                for (int i = 0; i < keys.size(); i++) {
                    given.put(keys.get(i).value, kinds.of(values.get(i)));
                }
            }
            return rewrite(query, server, given);
        });
    }

    /** {@code [:A|:B]} is still legal, but only with no variable, length or properties. */
    private @Nullable String relationshipTypes(Syntax types) {
        Syntax pattern = types.parent().parent();
        boolean isGone = types.has("COLON")
                && pattern.is("relationshipPattern")
                && pattern.has("variable", "pathLength", "properties");
        return isGone
                ? types.all("labelExpression3").stream().map(Syntax::text).collect(Collectors.joining("|"))
                : null;
    }

    private static boolean isCondition(Syntax node) {
        return node.isExpression
                && node.parent().is("whereClause", "expression", "expression11", "expression10", "expression9");
    }

    private static boolean isValue(Syntax pattern) {
        Syntax parent = pattern.parent();
        return parent.is("returnItem", "unwindClause", "map", "mapProjectionElement", "expression2")
                || List.of("head", "last", "tail", "collect").contains(parent.callee())
                || (parent.has("IN") && parent.expressions().getFirst().equals(pattern));
    }

    private String paths(Syntax pattern) {
        String path = freshNames.get();
        return "[" + path + " = " + printParts(pattern) + " | " + path + "]";
    }

    private @Nullable String copiedProperties(Syntax item) {
        boolean isGone = mayRunAsCypher25
                && item.first().is("variable")
                && item.last().isExpression
                && kinds.of(item.last()).shape() == Kind.Shape.ENTITY;
        return isGone ? print(item.children.subList(0, 2)) + " properties(" + print(item.last()) + ")" : null;
    }
}
