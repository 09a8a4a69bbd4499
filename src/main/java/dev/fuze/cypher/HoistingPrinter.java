package dev.fuze.cypher;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A printer that can move expressions into an earlier clause. */
abstract class HoistingPrinter extends Printer {
    final Variables variables;
    final Supplier<String> freshNames;

    /** Nodes whose value an earlier clause now computes, and the text that stands for each. */
    final Map<Syntax, String> hoisted = new HashMap<>();

    HoistingPrinter(Statement statement, Variables variables) {
        this.variables = variables;
        this.freshNames = statement.freshNames();
    }

    /** Like {@link #replace}, for a node that has not moved. */
    abstract @Nullable String replaceInPlace(Syntax node);

    /** Whether an item with no alias must have one, even if its text stays. */
    abstract boolean needsAlias(Syntax item);

    @Override
    final @Nullable String replace(Syntax node) {
        if (node.is("returnItem") && !Projection.isAliased(node)) {
            // A column keeps the name that the user's text gave it.
            String printed = printParts(node);
            boolean keepsName = printed.equals(node.text()) && !needsAlias(node);
            return keepsName ? printed : printed + " AS " + Quoting.name(Projection.column(node));
        }
        return hoisted.containsKey(node) ? hoisted.get(node) : replaceInPlace(node);
    }
}
