package dev.fuze.cypher;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows a parameter through keys and aliases, up to each point where the value there is used in any other way. */
final class ParameterReads {
    private static final int DEEPEST = 32;

    private final Map<Syntax, Variable> aliases = new HashMap<>();
    private final Deque<Occurrence> pending = new ArrayDeque<>();

    private record Occurrence(Syntax node, Branch branch) {}

    private static final class Branch {
        private final Map<String, Branch> keys = new HashMap<>();
        private final int depth;
        private boolean whole;

        Branch(int depth) {
            this.depth = depth;
        }

        Paths toPaths() {
            Map<String, Paths> paths = new HashMap<>();
            keys.forEach((key, branch) -> paths.put(key, branch.toPaths()));
            return whole ? Paths.WHOLE : new Paths(false, paths);
        }
    }

    private ParameterReads() {}

    static Map<String, Paths> of(Statement statement, Variables variables) {
        var reads = new ParameterReads();
        for (Variable variable : variables.declared) {
            if (variable.origin == Variable.Origin.ALIAS) {
                reads.aliases.put(variable.source, variable);
            }
        }
        Map<String, Branch> roots = new HashMap<>();
        for (Syntax parameter : statement.root().find("parameter")) {
            reads.pending.add(new Occurrence(parameter, roots.computeIfAbsent(parameter.value, _ -> new Branch(0))));
        }
        while (!reads.pending.isEmpty()) {
            Occurrence next = reads.pending.remove();
            reads.follow(next.node(), next.branch());
        }
        Map<String, Paths> paths = new HashMap<>();
        roots.forEach((name, root) -> paths.put(name, variables.undefined.isEmpty() ? root.toPaths() : Paths.WHOLE));
        return paths;
    }

    private void follow(Syntax node, Branch branch) {
        Syntax parent = node.parent();
        if (parent.is("parenthesizedExpression")) {
            follow(parent, branch);
        } else if (parent.is("expression2")) {
            followKeys(parent, branch);
        } else if (parent.is("letItem") || isItemOfWith(parent)) {
            // The value is the same in every row, so DISTINCT and grouping do not depend on what is in it.
            Variable alias = aliases.get(node);
            if (alias != null) {
                branch.whole |= alias.returnedByStar;
                alias.uses.forEach(use -> pending.add(new Occurrence(use, branch)));
            }
        } else if (!parent.is("subqueryScope")) {
            branch.whole = true;
        }
    }

    private void followKeys(Syntax lookups, Branch from) {
        Branch branch = from;
        for (Syntax lookup : lookups.all("postFix")) {
            String key = key(lookup);
            if (key == null || branch.depth == DEEPEST) {
                branch.whole = true;
                return;
            }
            int depth = branch.depth + 1;
            branch = branch.keys.computeIfAbsent(key, _ -> new Branch(depth));
        }
        follow(lookups, branch);
    }

    private static @Nullable String key(Syntax lookup) {
        if (lookup.has("property")) {
            return lookup.first().last().value;
        }
        return lookup.has("stringLiteral") && !lookup.has("DOTDOT")
                ? Quoting.readString(lookup.get("stringLiteral"))
                : null;
    }

    private static boolean isItemOfWith(Syntax node) {
        return node.is("returnItem") && Projection.clauseOf(node).is("withClause");
    }
}
