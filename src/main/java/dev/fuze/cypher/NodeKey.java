package dev.fuze.cypher;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The properties by which a statement finds nodes of a label.
 *
 * @param merged whether it creates the node when there is none
 */
public record NodeKey(String label, List<String> properties, boolean merged) {

    /** One for each node that a MATCH or MERGE binds. The label and the properties are empty where it has none. */
    public static List<NodeKey> in(String text) {
        Statement statement = Statement.parse(text);
        var variables = new Variables(statement, Set.of());
        return statement.root().find("nodePattern").stream()
                .filter(node -> Patterns.owner(node).is("matchClause", "mergeClause"))
                .filter(node -> Patterns.name(node)
                        .map(name -> Optional.ofNullable(variables.at(name))
                                .filter(bound -> bound.source.equals(name))
                                .isPresent())
                        .orElse(true))
                .map(node -> of(node, new Computations(variables)))
                .distinct()
                .toList();
    }

    private static NodeKey of(Syntax node, Computations computations) {
        Syntax clause = Patterns.owner(node);
        var values = new LinkedHashMap<String, Syntax>();
        for (Syntax map : node.all("properties")) {
            List<Syntax> keys = map.first().all("propertyKeyName");
            for (int i = 0; i < keys.size(); i++) {
                values.put(keys.get(i).value, map.first().expressions().get(i));
            }
        }
        String name = Patterns.name(node).map(variable -> variable.value).orElse("");
        Patterns.conjuncts(clause).stream()
                .flatMap(condition -> Patterns.equalities(condition).stream())
                .filter(equality -> isPropertyOf(name, equality.getKey()))
                .forEach(equality -> values.put(equality.getKey().last().first().last().value, equality.getValue()));
        // A constant tells few nodes apart.
        values.values().removeIf(value -> computations.of(value).orElse(null) instanceof Computed.Constant);
        String label = node.all("labelExpression").stream()
                .filter(labels ->
                        labels.find("BAR", "EXCLAMATION_MARK", "DOLLAR").isEmpty())
                .flatMap(labels -> labels.find("symbolicNameString").stream())
                .map(first -> first.value)
                .findFirst()
                .orElse("");
        return new NodeKey(label, List.copyOf(values.keySet()), clause.is("mergeClause"));
    }

    private static boolean isPropertyOf(String name, Syntax path) {
        return path.is("expression2")
                && path.children.size() == 2
                && path.first().is("variable")
                && path.first().value.equals(name)
                && path.last().has("property");
    }
}
