package dev.fuze.cypher;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Functions that Neo4j 4 and 5 removed, and their equivalents. */
final class OldFunctions {
    private static final int LIST_DEPTH = 3;

    private OldFunctions() {}

    static @Nullable String rewrite(Syntax node, Rewriter rewriter) {
        boolean from5 = rewriter.server.atLeast(5, 0);
        if (node.is("functionName") && node.parent().is("functionInvocation")) {
            return from5 ? nameFrom5(node.parent(), rewriter) : nameFrom4(node.parent(), rewriter);
        }
        if (!from5) {
            return null;
        }
        if (node.is("expression9") && node.children.size() == 2 && testsProperty(node.last())) {
            return rewriter.hoisted.containsKey(node.last()) ? null : argument(node.last(), rewriter) + " IS NULL";
        }
        if (testsProperty(node)) {
            String test = argument(node, rewriter) + " IS NOT NULL";
            return needsParentheses(node) ? "(" + test + ")" : test;
        }
        if (!node.is("functionInvocation") || node.expressions().size() != 1) {
            return null;
        }
        return switch (node.callee()) {
            case "size", "length" -> {
                Syntax pattern = node.expressions().getFirst();
                yield pattern.is("patternExpression") ? "COUNT { " + rewriter.printParts(pattern) + " }" : null;
            }
            case "apoc.convert.tostring" -> javaText(argument(node, rewriter), rewriter.freshNames);
            default -> null;
        };
    }

    private static @Nullable String nameFrom4(Syntax call, Rewriter rewriter) {
        boolean hasAliases = rewriter.server.atLeast(5, 21);
        return switch (call.callee()) {
            case "lower" -> hasAliases ? null : "toLower";
            case "upper" -> hasAliases ? null : "toUpper";
            case "toint" -> "toInteger";
            case "rels" -> "relationships";
            case "length" -> {
                boolean isNoPath = call.has("patternExpression")
                        || !argumentKind(call, rewriter).mayHoldPath()
                        || argumentKind(call, rewriter).shape() == Kind.Shape.LIST;
                yield isNoPath && !call.has("NULL") ? "size" : null;
            }
            case "size" -> argumentKind(call, rewriter).shape() == Kind.Shape.PATH ? "length" : null;
            default -> null;
        };
    }

    private static @Nullable String nameFrom5(Syntax call, Rewriter rewriter) {
        return switch (call.callee()) {
            case "distance" -> "point.distance";
            case "apoc.create.uuid" -> "randomUUID";
            case "apoc.trigger.nodesbylabel" -> "fuze.trigger.nodesByLabel";
            case "apoc.trigger.propertiesbykey" -> "fuze.trigger.propertiesByKey";
            default -> nameFrom4(call, rewriter);
        };
    }

    private static boolean testsProperty(Syntax node) {
        return node.callee().equals("exists")
                && node.expressions().size() == 1
                && node.expressions().getFirst().withoutParentheses().is("expression2");
    }

    private static boolean needsParentheses(Syntax call) {
        return !call.parent()
                .is(
                        "whereClause",
                        "returnItem",
                        "expression",
                        "expression11",
                        "expression10",
                        "parenthesizedExpression");
    }

    private static String argument(Syntax call, Rewriter rewriter) {
        return rewriter.print(call.expressions().getFirst());
    }

    private static Kind argumentKind(Syntax call, Rewriter rewriter) {
        List<Syntax> arguments = call.expressions();
        return arguments.size() == 1 ? rewriter.kinds.of(arguments.getFirst()) : Kind.ANY;
    }

    /** Java's text for a value, as in {@code [a, b]}. The map evaluates it once, and hides its type from the planner. */
    private static String javaText(String value, Supplier<String> freshNames) {
        String box = freshNames.get();
        return "[%s IN [{value: %s}] | coalesce(%s)][0]"
                .formatted(box, value, scalarOrList(box + ".value", LIST_DEPTH, freshNames));
    }

    private static String scalarOrList(String value, int depth, Supplier<String> freshNames) {
        if (depth == 0) {
            return "toString(" + value + ")";
        }
        String text = freshNames.get();
        String element = freshNames.get();
        String elements = "reduce(%s = '', %s IN %s | %s + (', ' + coalesce(%s, 'null')))"
                .formatted(text, element, value, text, scalarOrList(element, depth - 1, freshNames));
        return "toStringOrNull(%s), '[' + substring(%s, 2) + ']'".formatted(value, elements);
    }
}
