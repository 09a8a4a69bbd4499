package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ties each use of a variable to its declaration. */
final class Variables {
    /** In the order of the text, so each depends only on earlier ones. */
    final List<Variable> declared = new ArrayList<>();

    final List<Syntax> undefined = new ArrayList<>();

    private final Map<Syntax, Variable> byUse = new HashMap<>();
    private final Set<String> implied;

    /** The implied names are in scope at the start of each top-level branch. */
    Variables(Statement statement, Set<String> implied) {
        this.implied = implied;
        if (!statement.root().is("command")) {
            start(statement.root());
        }
    }

    @Nullable
    Variable at(Syntax use) {
        return byUse.get(use);
    }

    /** The branches of a UNION, or else the query itself. */
    static List<Syntax> branches(Syntax query) {
        return query.is("regularQuery", "union", "statement") ? query.all("singleQuery") : List.of(query);
    }

    private void start(Syntax root) {
        for (Syntax branch : branches(root)) {
            Scope scope = Scope.inside(null);
            implied.forEach(name -> declare(scope, name, Variable.Origin.IMPLIED, branch));
            query(branch, scope, null);
        }
    }

    /**
     * Returns the query's columns.
     *
     * @param incoming what its first clause sees
     * @param constants what all its clauses see
     */
    private Map<String, Variable> query(Syntax query, Scope incoming, @Nullable Scope constants) {
        Scope scope = new Scope(new HashMap<>(incoming.own()), incoming.outer());
        if (query.is("singleQuery") && !query.has("LCURLY")) {
            for (Syntax clause : query.children) {
                scope = clause(clause, scope, constants);
            }
            return query.last().is("returnClause") ? scope.own() : Map.of();
        }
        Map<String, Variable> columns = new HashMap<>();
        for (Syntax part : query.children) {
            if (part.is("NEXT")) {
                scope = new Scope(columns, constants);
                columns = new HashMap<>();
            } else if (part.isExpression) {
                visit(part, scope);
            } else if (!part.children.isEmpty()) {
                for (String name : query(part, scope, constants).keySet()) {
                    columns.put(name, unknown(part));
                }
            }
        }
        return columns;
    }

    private Scope clause(Syntax clause, Scope scope, @Nullable Scope constants) {
        switch (clause.rule) {
            case "withClause", "returnClause" -> {
                return project(clause, scope, constants);
            }
            case "subqueryClause" -> subquery(clause, scope);
            default -> visit(clause, scope);
        }
        return scope;
    }

    private Scope project(Syntax clause, Scope before, @Nullable Scope constants) {
        Projection projection = Projection.of(clause);
        Scope after = Scope.inside(before);
        for (Syntax item : projection.items()) {
            visit(item.first(), before);
            Variable passedOn = Projection.isAliased(item) ? null : at(item.first());
            if (passedOn == null) {
                declare(after, Projection.column(item), Variable.Origin.ALIAS, item.first());
            } else {
                after.own().put(Projection.column(item), passedOn);
            }
        }
        projection.modifiers().forEach(modifier -> visit(modifier, after));
        if (!projection.hasStar()) {
            return new Scope(after.own(), constants);
        }
        if (clause.is("returnClause")) {
            for (Scope scope = before; scope != null; scope = scope.outer()) {
                scope.own().values().forEach(variable -> variable.returnedByStar = true);
            }
        }
        before.own().putAll(after.own());
        return before;
    }

    private void subquery(Syntax clause, Scope scope) {
        Syntax body = clause.children.get(clause.children.indexOf(clause.get("LCURLY")) + 1);
        if (clause.has("subqueryScope")) {
            Scope imported = imported(clause.get("subqueryScope"), scope);
            scope.own().putAll(query(body, Scope.inside(imported), imported));
        } else {
            Map<String, Variable> columns = new HashMap<>();
            for (Syntax branch : branches(body)) {
                boolean imports = !branch.is("singleQuery") || branch.first().is("withClause", "useClause");
                query(branch, Scope.inside(imports ? scope : null), null)
                        .forEach((name, column) -> columns.merge(name, column, (_, _) -> unknown(body)));
            }
            scope.own().putAll(columns);
        }
        clause.all("subqueryInTransactionsParameters").forEach(options -> visit(options, scope));
    }

    private Scope imported(Syntax imports, Scope scope) {
        if (imports.has("TIMES")) {
            return scope;
        }
        Scope imported = Scope.inside(null);
        for (Syntax name : imports.all("variable")) {
            use(name, scope);
            imported.own().put(name.value, byUse.getOrDefault(name, unknown(name)));
        }
        return imported;
    }

    private static Variable unknown(Syntax where) {
        return new Variable(Variable.Origin.UNKNOWN, where);
    }

    private void visit(Syntax node, Scope scope) {
        switch (node.rule) {
            case "variable" -> use(node, scope);
            case "patternList", "insertPatternList", "pattern", "pathPatternNonEmpty" -> {
                declarePattern(node, scope, false);
                visitAll(node.children, scope);
            }
            case "patternExpression" -> visitAll(node.first().children, scope);
            case "patternComprehension" -> {
                Scope inner = Scope.inside(scope);
                if (node.has("EQ")) {
                    declare(inner, node.children.get(1).value, Variable.Origin.PATH, node);
                }
                visitAll(node.children, inner);
            }
            case "existsExpression", "countExpression", "collectExpression" -> {
                if (node.has("patternList")) {
                    visitAll(node.children, Scope.inside(scope));
                } else {
                    query(node.children.get(2), Scope.inside(scope), scope);
                }
            }
            case "listComprehension",
                    "listItemsPredicate",
                    "reduceExpression",
                    "allReduceExpressionValidArguments",
                    "foreachClause" -> iterate(node, scope);
            case "unwindClause", "forListClause", "loadCSVClause", "letItem" -> {
                Syntax source = node.expressions().getFirst();
                visit(source, scope);
                Syntax name = node.all("variable").stream()
                        .filter(variable -> !variable.isExpression)
                        .findFirst()
                        .orElseThrow();
                declare(scope, name.value, node.is("letItem") ? Variable.Origin.ALIAS : Variable.Origin.PART, source);
            }
            case "procedureResultItem", "subqueryInTransactionsReportParameters", "scoreClause", "yieldItem" ->
                declare(scope, node.last().value, Variable.Origin.UNKNOWN, node);
            default -> visitAll(node.children, scope);
        }
    }

    private void visitAll(List<Syntax> nodes, Scope scope) {
        nodes.forEach(node -> visit(node, scope));
    }

    /** Each local variable is followed by IN or =, and then by its source, which does not see it. */
    private void iterate(Syntax node, Scope scope) {
        Scope inner = Scope.inside(scope);
        int at = 0;
        while (at < node.children.size()) {
            Syntax child = node.children.get(at);
            if (child.is("variable") && !child.isExpression) {
                Syntax source = node.children.get(at + 2);
                visit(source, scope);
                declare(inner, child.value, Variable.Origin.PART, source);
                at += 3;
            } else {
                inner = clause(child, inner, scope);
                at++;
            }
        }
    }

    private void declarePattern(Syntax node, Scope scope, boolean repeats) {
        for (int i = 0; i < node.children.size(); i++) {
            Syntax child = node.children.get(i);
            if (child.is("variable") && !child.isExpression) {
                Variable known = scope.find(child.value);
                if (known == null || known.origin == Variable.Origin.IMPLIED) {
                    declare(scope, child.value, repeats ? Variable.Origin.UNKNOWN : originIn(node), child);
                }
            } else if (!child.isExpression) {
                boolean quantified =
                        i + 1 < node.children.size() && node.children.get(i + 1).is("quantifier");
                declarePattern(child, scope, repeats || quantified || child.is("parenthesizedPath"));
            }
        }
    }

    private static Variable.Origin originIn(Syntax element) {
        if (element.is("pattern")) {
            return Variable.Origin.PATH;
        }
        if (element.is("nodePattern", "insertNodePattern")) {
            return Variable.Origin.NODE;
        }
        return element.has("pathLength") ? Variable.Origin.RELATIONSHIPS : Variable.Origin.RELATIONSHIP;
    }

    private void use(Syntax name, Scope scope) {
        Variable variable = scope.find(name.value);
        if (variable == null) {
            undefined.add(name);
        } else {
            variable.uses.add(name);
            byUse.put(name, variable);
        }
    }

    private void declare(Scope scope, String name, Variable.Origin origin, Syntax source) {
        var variable = new Variable(origin, source);
        declared.add(variable);
        scope.own().put(name, variable);
    }
}
