package dev.fuze.cypher;

import dev.fuze.change.QuineIds;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Prints a CREATE one node and one edge at a time. In a query that uses Quine's ids, an edge between nodes that were
 * there before is merged, and a new node gets a random id.
 */
final class Creation {

    private final QuineDialect dialect;
    private final Syntax clause;
    private final StringJoiner out = new StringJoiner(" ");

    private Creation(Syntax clause, QuineDialect dialect) {
        this.dialect = dialect;
        this.clause = clause;
    }

    static String print(Syntax clause, QuineDialect dialect) {
        var creation = new Creation(clause, dialect);
        clause.get("patternList").all("pattern").forEach(creation::pattern);
        return creation.out.toString();
    }

    private void pattern(Syntax pattern) {
        List<Syntax> chain = Patterns.chain(pattern);
        boolean isNamed = pattern.has("EQ");
        if (chain.isEmpty() || (isNamed && !dialect.usesIds)) {
            out.add("CREATE " + dialect.print(pattern));
            return;
        }
        String before = node(chain.getFirst());
        var path = new StringBuilder("(" + before + ")");
        for (int i = 1; i < chain.size(); i += 2) {
            Syntax edge = chain.get(i);
            String after = node(chain.get(i + 1));
            boolean merges = dialect.usesIds && existed(chain.get(i - 1)) && existed(chain.get(i + 1));
            String name = Patterns.name(edge)
                    .map(Syntax::text)
                    .orElseGet(() -> edge.has("properties") ? dialect.freshNames.get() : "");
            out.add("%s (%s)%s(%s)".formatted(merges ? "MERGE" : "CREATE", before, arrow(edge, name), after));
            addProperties(edge, name);
            path.append(arrow(edge, "")).append('(').append(after).append(')');
            before = after;
        }
        if (isNamed) {
            out.add("MERGE " + pattern.first().text() + " = " + path);
        }
    }

    /** Returns the node's variable. */
    private String node(Syntax node) {
        Optional<Syntax> given = Patterns.name(node);
        String name = given.map(Syntax::text).orElseGet(dialect.freshNames);
        String labels = labels(node);
        if (given.isPresent()
                && declaration(node)
                        .filter(source -> !source.equals(given.get()))
                        .isPresent()) {
            // Quine lets a bound node repeat its labels and properties.
            if (!labels.isEmpty()) {
                out.add("SET " + name + labels);
            }
            addProperties(node, name);
            return name;
        }
        boolean isInline = node.has("properties") && node.get("properties").has("map");
        out.add("CREATE (" + name + labels + (isInline ? " " + dialect.print(node.get("properties")) : "") + ")");
        if (!isInline) {
            addProperties(node, name);
        }
        if (dialect.usesIds || (given.isEmpty() && labels.isEmpty())) {
            dialect.needsIdIndex = true;
            out.add("SET %1$s:%2$s, %1$s.%3$s = randomUUID()".formatted(name, QuineIds.LABEL, QuineIds.PROPERTY));
        }
        return name;
    }

    private void addProperties(Syntax element, String name) {
        element.all("properties")
                .forEach(given -> out.add("SET " + name + " += " + dialect.stored(given.first(), true)));
    }

    private boolean existed(Syntax node) {
        return declaration(node).filter(source -> !clause.contains(source)).isPresent();
    }

    private Optional<Syntax> declaration(Syntax node) {
        return Patterns.name(node).map(dialect.variables::at).map(variable -> variable.source);
    }

    private String arrow(Syntax edge, String name) {
        return (edge.has("leftArrow") ? "<" : "") + "-[" + name + labels(edge)
                + edge.all("pathLength").stream().map(Syntax::text).collect(Collectors.joining()) + "]-"
                + (edge.has("rightArrow") ? ">" : "");
    }

    private String labels(Syntax element) {
        return element.all("labelExpression").stream()
                .map(labels -> " " + dialect.print(labels))
                .collect(Collectors.joining());
    }
}
