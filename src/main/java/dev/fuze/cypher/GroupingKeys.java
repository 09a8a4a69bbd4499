package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Cypher 3 grouped {@code {kind: n.kind, ids: collect(n.id)}} by the parts beside the aggregate. Neo4j 5 wants them
 * named, so a WITH now computes the keys and aggregates, and the user's clause assembles them.
 */
final class GroupingKeys {
    private final HoistingPrinter printer;
    private final Projection projection;

    /** The new clause's items: the name of each expression. */
    private final Map<String, String> names = new LinkedHashMap<>();

    private GroupingKeys(HoistingPrinter printer, Projection projection) {
        this.printer = printer;
        this.projection = projection;
    }

    static boolean areImplicit(Syntax clause, HoistingPrinter printer) {
        return new GroupingKeys(printer, Projection.of(clause)).areImplicit();
    }

    /** The clause as two: one that groups and aggregates, and one that does the rest. */
    static String split(Syntax clause, HoistingPrinter printer) {
        return new GroupingKeys(printer, Projection.of(clause)).withClause() + " " + printer.printParts(clause);
    }

    private boolean areImplicit() {
        if (projection.hasStar() || projection.body().has("groupBy")) {
            return false;
        }
        Map<Boolean, List<Syntax>> aggregating = projection.items().stream()
                .map(Syntax::first)
                .collect(Collectors.partitioningBy(Functions::aggregates));
        Set<List<String>> keys = aggregating.getOrDefault(false, List.of()).stream()
                .map(GroupingKeys::words)
                .collect(Collectors.toSet());
        return aggregating.getOrDefault(true, List.of()).stream().anyMatch(item -> hasImplicitKey(item, keys));
    }

    /** Beside an aggregate, Neo4j 5 takes only variables and their properties that are items themselves. */
    private boolean hasImplicitKey(Syntax node, Set<List<String>> keys) {
        if (Functions.isAggregate(node)) {
            return false;
        }
        if (node.is("variable")) {
            Syntax parent = node.parent();
            boolean isKeyProperty = parent.is("expression2")
                    && parent.children.get(1).has("property")
                    && keys.contains(List.of(
                            node.value, ".", parent.children.get(1).first().last().value));
            return variesByRow(node) && !isKeyProperty && !keys.contains(words(node));
        }
        return node.children.stream().anyMatch(child -> hasImplicitKey(child, keys));
    }

    /** Not so a comprehension's own variable, or one that is constant in a subquery. */
    private boolean variesByRow(Syntax use) {
        Variable variable = printer.variables.at(use);
        if (variable == null) {
            // Undeclared, as in a query that APOC gives its variables; or else this is a declaration.
            return use.isExpression || use.parent().is("mapProjection", "mapProjectionElement");
        }
        Syntax query = projection.body().parent().parent();
        while (query.parent().is("regularQuery", "union", "nextStatement", "when", "whenBranch", "elseBranch")
                && !query.parent().equals(query)) {
            query = query.parent();
        }
        boolean importsByWith =
                query.parent().is("subqueryClause") && !query.parent().has("subqueryScope");
        return !projection.body().contains(variable.source) && (importsByWith || query.contains(variable.source));
    }

    private String withClause() {
        for (Syntax item : projection.items()) {
            if (Functions.aggregates(item.first())) {
                hoistParts(item.first());
            } else {
                hoist(List.of(item.first()));
            }
        }
        Map<List<String>, String> columns = new HashMap<>();
        projection.items().forEach(item -> columns.put(words(item.first()), Quoting.name(Projection.column(item))));
        projection.modifiers().forEach(modifier -> reuseColumns(modifier, columns));
        return names.entrySet().stream()
                .map(item -> item.getKey() + (item.getKey().equals(item.getValue()) ? "" : " AS " + item.getValue()))
                .collect(Collectors.joining(", ", "WITH ", ""));
    }

    private void hoistParts(Syntax node) {
        if (Functions.isAggregate(node) || isKey(List.of(node))) {
            hoist(List.of(node));
            return;
        }
        // Operators bind to the left, so in a + b + count(*) the key is a + b.
        int leading = 0;
        if (node.is("expression4", "expression5", "expression6")) {
            int before = (int) node.children.stream()
                    .takeWhile(child -> !Functions.aggregates(child))
                    .count();
            if (before > 2 && before < node.children.size() && isKey(node.children.subList(0, before - 1))) {
                leading = before - 1;
                hoist(node.children.subList(0, leading));
            }
        }
        node.children.stream().skip(leading).forEach(this::hoistParts);
    }

    private boolean isKey(List<Syntax> nodes) {
        Syntax first = nodes.getFirst();
        if (!(first.isExpression || first.is("variable")) || nodes.stream().anyMatch(Functions::aggregates)) {
            return false;
        }
        List<Syntax> uses =
                nodes.stream().flatMap(node -> node.find("variable").stream()).toList();
        return uses.stream().anyMatch(this::variesByRow)
                && uses.stream().map(printer.variables::at).noneMatch(variable -> isLocalAround(variable, nodes));
    }

    private boolean isLocalAround(@Nullable Variable variable, List<Syntax> nodes) {
        return variable != null
                && projection.body().contains(variable.source)
                && nodes.stream().noneMatch(node -> node.contains(variable.source));
    }

    private void hoist(List<Syntax> nodes) {
        boolean isVariable = nodes.size() == 1 && nodes.getFirst().is("variable");
        String name = names.computeIfAbsent(printer.print(nodes), text -> isVariable ? text : printer.freshNames.get());
        nodes.forEach(node -> printer.hoisted.put(node, ""));
        printer.hoisted.put(nodes.getFirst(), name);
    }

    /** ORDER BY and WHERE may repeat an item's expression, whose variables are now gone. */
    private void reuseColumns(Syntax node, Map<List<String>, String> columns) {
        String column = node.isExpression && !node.is("variable") ? columns.get(words(node)) : null;
        if (column == null) {
            node.children.forEach(child -> reuseColumns(child, columns));
        } else {
            printer.hoisted.put(node, column);
        }
    }

    /** What makes two expressions the same, whatever their spacing and the case of their keywords. */
    private static List<String> words(Syntax expression) {
        List<String> words = new ArrayList<>();
        expression.withoutParentheses().walk(node -> {
            if (node.children.isEmpty()) {
                boolean ignoresCase = node.is("functionName") || node.rule.equalsIgnoreCase(node.value);
                String word = ignoresCase && !node.is("variable") ? node.value.toLowerCase(Locale.ROOT) : node.value;
                words.add(node.is("parameter") ? "$" + word : word);
            }
        });
        return words;
    }
}
