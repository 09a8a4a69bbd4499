package dev.fuze.cypher;

import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The string literals that APOC runs as queries. */
final class NestedQueries {
    private NestedQueries() {}

    /** Gives the edit the literal's query and the call that runs it. Null if it is no query, or stays the same. */
    static @Nullable String edit(Syntax literal, BiFunction<String, Syntax, String> edit) {
        Syntax argument = literal.parent().is("listLiteral") ? literal.parent() : literal;
        Syntax call = argument.parent();
        if (!isQuery(call, argument, literal)) {
            return null;
        }
        String query = Quoting.readString(literal);
        String edited = edit.apply(query, call);
        return edited.equals(query)
                ? null
                : Quoting.string(edited, literal.first().value.charAt(0));
    }

    private static boolean isQuery(Syntax call, Syntax argument, Syntax literal) {
        if (argument.is("listLiteral")) {
            // Conditions and queries take turns, after a bracket and with commas between.
            return List.of("apoc.case", "apoc.do.case").contains(call.callee())
                    && isArgument(call, argument, 0)
                    && argument.children.indexOf(literal) % 4 == 3;
        }
        return switch (call.callee()) {
            case "apoc.when", "apoc.do.when" -> isArgument(call, literal, 1) || isArgument(call, literal, 2);
            case "apoc.periodic.iterate" -> isArgument(call, literal, 0) || isArgument(call, literal, 1);
            case "apoc.case",
                    "apoc.do.case",
                    "apoc.trigger.add",
                    "fuze.trigger.add",
                    "apoc.periodic.submit",
                    "apoc.periodic.repeat" -> isArgument(call, literal, 1);
            case "apoc.trigger.install" -> isArgument(call, literal, 2);
            case "apoc.cypher.run",
                    "apoc.cypher.doit",
                    "apoc.cypher.runwrite",
                    "apoc.cypher.runtimeboxed",
                    "apoc.cypher.runfirstcolumnsingle",
                    "apoc.cypher.runfirstcolumnmany",
                    "apoc.periodic.commit" -> isArgument(call, literal, 0);
            default -> false;
        };
    }

    private static boolean isArgument(Syntax call, Syntax node, int position) {
        return call.children.stream()
                .filter(child -> child.isExpression)
                .skip(position)
                .limit(1)
                .anyMatch(node::equals);
    }
}
