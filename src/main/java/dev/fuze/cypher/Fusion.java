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
final class Fusion extends Printer {
    enum Form {
        /** {@code CALL (i)}: every clause sees the index. */
        SCOPED,
        /** {@code CALL { WITH i}: the index is lost at the query's first WITH. */
        IMPORTING;

        static Optional<Form> on(ServerVersion server, boolean writes) {
            if (server.atLeast(5, 23)) {
                return Optional.of(SCOPED);
            }
            return (writes ? server.atLeast(5, 0) : server.atLeast(4, 1)) ? Optional.of(IMPORTING) : Optional.empty();
        }
    }

    private final Statement statement;
    private final Syntax query;
    private final List<Syntax> parameters;
    private final List<Syntax> items;
    private final String index;

    private Fusion(Statement statement) {
        this.statement = statement;
        this.query = statement.root();
        this.parameters = query.find("parameter");
        this.items = query.last().is("returnClause") ? Projection.of(query.last()).items() : List.of();
        this.index = statement.freshNames().get();
    }

    /** The fused statement in each form that is safe. */
    static Map<Form, FusedQuery> forms(Statement statement, Effects effects, Kinds kinds) {
        if (!effects.mayShareCommit() || !hasPlainShape(statement)) {
            return Map.of();
        }
        var fusion = new Fusion(statement);
        // An entity's properties are read as its row is sent, by when later messages may have changed them.
        boolean returnsStaleEntities = effects.writes()
                && fusion.items.stream()
                        .anyMatch(item -> !kinds.of(item.first()).holds().isEmpty());
        if (returnsStaleEntities || !fusion.parameters.stream().allMatch(Fusion::mayVary)) {
            return Map.of();
        }
        FusedQuery scoped = fusion.fuse("CALL (" + fusion.index + ") {");
        return fusion.keepsImportedIndex()
                ? Map.of(Form.SCOPED, scoped, Form.IMPORTING, fusion.fuse("CALL { WITH " + fusion.index))
                : Map.of(Form.SCOPED, scoped);
    }

    /** One run of clauses that ends in an update or in columns whose names are known. */
    private static boolean hasPlainShape(Statement statement) {
        Syntax query = statement.root();
        if (statement.legacy() || !query.is("singleQuery") || statement.contains("loadCSVClause")) {
            return false;
        }
        Syntax last = query.last();
        if (!last.is("returnClause")) {
            return Effects.UPDATES.contains(last.rule);
        }
        Projection projection = Projection.of(last);
        return !projection.hasStar()
                && projection.items().stream()
                        .noneMatch(item -> Projection.column(item).contains("\\u"));
    }

    /** Whether an expression of the index may stand in the parameter's place. */
    private static boolean mayVary(Syntax parameter) {
        if (!parameter.isExpression || parameter.isInside("skip", "limit", "searchClause")) {
            return false;
        }
        for (Syntax node = parameter; !node.equals(node.parent()); node = node.parent()) {
            if (node.is("regularQuery", "union", "nextStatement", "when")
                    || (node.is("subqueryClause") && !node.has("subqueryScope"))) {
                return false;
            }
        }
        return true;
    }

    private boolean keepsImportedIndex() {
        if (statement.contains("subqueryClause", "existsExpression", "countExpression", "collectExpression")) {
            return false;
        }
        int lostAt = query.all("withClause", "returnClause").stream()
                .map(clause -> Projection.of(clause).body().get("returnItems"))
                .map(projected -> Functions.aggregates(projected) ? projected.start : projected.end)
                .findFirst()
                .orElse(query.end);
        return parameters.stream().allMatch(parameter -> parameter.start < lostAt);
    }

    private FusedQuery fuse(String call) {
        List<String> columns = items.stream().map(Projection::column).toList();
        String returned = columns.stream()
                .map(Quoting::name)
                .collect(Collectors.joining(", ", " RETURN " + index + ", ", ""));
        String text = statement.text().substring(0, query.start)
                + "UNWIND range(0, $" + index + ") AS " + index + " " + call + " " + print(query) + " }"
                + (columns.isEmpty() ? "" : returned);
        Set<String> names = parameters.stream().map(parameter -> parameter.value).collect(Collectors.toSet());
        return new FusedQuery(text, columns, names, index);
    }

    @Override
    @Nullable String replace(Syntax node) {
        if (node.is("parameter")) {
            return node.text() + "[" + index + "]";
        }
        if (node.is("subqueryScope") && !node.has("TIMES")) {
            return "(" + index + (node.has("variable") ? ", " : "") + node.text(node.first().end, node.end);
        }
        boolean needsName = node.is("returnItem")
                && query.last().is("returnClause")
                && node.parent().parent().parent().equals(query.last())
                && !Projection.isAliased(node);
        return needsName ? printParts(node) + Projection.alias(node) : null;
    }
}
