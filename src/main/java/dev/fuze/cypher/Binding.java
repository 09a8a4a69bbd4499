package dev.fuze.cypher;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Supplies a variable that a statement uses without declaring it, from the parameter of the same name. */
final class Binding extends Printer {
    private final Map<Syntax, String> replacements = new HashMap<>();

    private Binding() {}

    static String apply(Statement statement, String name) {
        var binding = new Binding();
        for (Variable variable : new Variables(statement, Set.of(name)).declared) {
            if (variable.origin == Variable.Origin.IMPLIED) {
                binding.bind(variable, name);
            }
        }
        return statement.print(binding);
    }

    private void bind(Variable variable, String name) {
        Syntax branch = variable.source;
        if (variable.uses.isEmpty() && !startsWithStar(branch)) {
            return;
        }
        String item = "$" + name + " AS " + name;
        if (!branch.is("singleQuery") || branch.has("LCURLY")) {
            // No clause may stand before WHEN or a brace.
            replacements.put(branch, "RETURN " + item + " NEXT " + branch.text());
        } else if (branch.children.size() == 1 && branch.first().is("callClause")) {
            // A lone CALL needs no YIELD and no RETURN, but only while it is alone.
            variable.uses.forEach(use -> replacements.put(use, "$" + name));
        } else {
            Syntax first = branch.first();
            replacements.put(
                    first,
                    first.is("useClause") ? first.text() + " WITH " + item : "WITH " + item + " " + first.text());
        }
    }

    /** A leading {@code RETURN *} can mean nothing else. */
    private static boolean startsWithStar(Syntax branch) {
        Syntax first = branch.first();
        return first.is("returnClause") && Projection.of(first).hasStar();
    }

    @Override
    @Nullable
    String replace(Syntax node) {
        return replacements.get(node);
    }
}
