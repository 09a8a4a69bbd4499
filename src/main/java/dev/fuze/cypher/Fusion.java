package dev.fuze.cypher;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a query as {@code UNWIND range(0, $last) AS i CALL (i) { ... }}, with each {@code $p} read as {@code $p[i]}.
 * The subquery runs to its end for one message before the next, so each aggregates alone and sees earlier writes.
 */
final class Fusion extends HoistingPrinter {
    enum Form {
        /** {@code CALL (i)}: every clause sees the index. */
        SCOPED,
        /** A subquery that starts with {@code WITH i}. */
        IMPORTING;

        static Optional<Form> on(ServerVersion server, boolean writes) {
            if (server.atLeast(5, 23)) {
                return Optional.of(SCOPED);
            }
            return (writes ? server.atLeast(5, 0) : server.atLeast(4, 1)) ? Optional.of(IMPORTING) : Optional.empty();
        }
    }

    private final Statement statement;
    private final String index;

    private Fusion(Statement statement, Variables variables) {
        super(statement, variables);
        this.statement = statement;
        this.index = freshNames.get();
    }

    /** The fused statement in each form that is safe, for a statement for which {@link Fusibility#holds}. */
    static Map<Form, FusedQuery> forms(Statement statement, Variables variables) {
        var fusion = new Fusion(statement, variables);
        String body = fusion.print(statement.root());
        FusedQuery scoped = fusion.wrap("CALL (" + fusion.index + ") { " + body + " }");
        return Fusibility.holdsWithoutScopeClause(statement)
                ? Map.of(
                        Form.SCOPED,
                        scoped,
                        Form.IMPORTING,
                        fusion.wrap("CALL { WITH " + fusion.index + " " + body + " }"))
                : Map.of(Form.SCOPED, scoped);
    }

    private FusedQuery wrap(String call) {
        Syntax query = statement.root();
        List<String> columns =
                Projection.returnedBy(query).stream().map(Projection::column).toList();
        String returned =
                columns.stream().map(Quoting::name).collect(Collectors.joining(", ", " RETURN " + index + ", ", ""));
        String text = query.text(0, query.start) + "UNWIND range(0, $" + index + ") AS " + index + " " + call
                + (columns.isEmpty() ? "" : returned);
        Set<String> names = query.find("parameter").stream()
                .map(parameter -> parameter.value)
                .collect(Collectors.toSet());
        return new FusedQuery(text, columns, names, index);
    }

    @Override
    @Nullable
    String replaceInPlace(Syntax node) {
        return switch (node.rule) {
            case "parameter" -> node.text() + "[" + index + "]";
            case "subqueryScope" ->
                node.has("TIMES") || node.parent().find("parameter").isEmpty()
                        ? null
                        : "(" + index + (node.has("variable") ? ", " : "") + node.text(node.first().end, node.end);
            // Beside an aggregate, Neo4j refuses the index or groups by it, which loses the row for an empty input.
            case "withClause", "returnClause" ->
                Projection.of(node).hasParameterBesideAggregate() ? GroupingKeys.split(node, this) : null;
            default -> null;
        };
    }

    @Override
    boolean needsAlias(Syntax item) {
        Syntax clause = Projection.clauseOf(item);
        return clause.is("returnClause")
                && clause.parent().equals(statement.root())
                && !item.first().is("variable");
    }
}
