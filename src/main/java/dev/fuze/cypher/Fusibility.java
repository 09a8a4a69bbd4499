package dev.fuze.cypher;

/** The conditions under which {@link Fusion} is certain to change nothing. */
final class Fusibility {
    private Fusibility() {}

    static boolean holds(Statement statement, Effects effects, Kinds kinds) {
        Syntax query = statement.root();
        return effects.mayShareCommit()
                && hasPlainShape(statement)
                && !(effects.writes() && returnsEntities(query, kinds))
                && query.find("parameter").stream().allMatch(Fusibility::mayVary)
                && query.find("returnBody").stream().map(Projection::new).allMatch(Fusibility::ignoresIndex);
    }

    /** Without a scope clause, the index is lost at the query's first WITH. */
    static boolean holdsWithoutScopeClause(Statement statement) {
        if (statement.contains("subqueryClause", "existsExpression", "countExpression", "collectExpression")) {
            return false;
        }
        Syntax query = statement.root();
        int lostAt = query.all("withClause", "returnClause").stream()
                .map(clause -> Projection.of(clause).body().get("returnItems"))
                .map(items -> Functions.aggregates(items) ? items.start : items.end)
                .findFirst()
                .orElse(query.end);
        return query.find("parameter").stream().allMatch(parameter -> parameter.start < lostAt);
    }

    /** One run of clauses that ends in an update or in columns whose names can be written as aliases. */
    private static boolean hasPlainShape(Statement statement) {
        Syntax query = statement.root();
        if (statement.legacy() || !query.is("singleQuery") || statement.contains("loadCSVClause")) {
            return false;
        }
        Syntax last = query.last();
        if (!last.is("returnClause")) {
            return Effects.UPDATES.contains(last.rule);
        }
        return Projection.returnedBy(query).stream().map(Projection::column).noneMatch(name -> name.contains("\\u"));
    }

    /** An entity's properties are read as its row is sent, by when later messages may have changed them. */
    private static boolean returnsEntities(Syntax query, Kinds kinds) {
        return Projection.returnedBy(query).stream()
                .anyMatch(item -> !kinds.of(item.first()).holds().isEmpty());
    }

    /** Whether an expression of the index may stand in the parameter's place. */
    private static boolean mayVary(Syntax parameter) {
        if (!parameter.isExpression
                || parameter.isInside(
                        "skip", "limit", "searchClause", "groupBy", "regularQuery", "union", "nextStatement", "when")) {
            return false;
        }
        for (Syntax node = parameter; !node.equals(node.parent()); node = node.parent()) {
            if (node.is("subqueryClause") && !node.has("subqueryScope")) {
                return false;
            }
        }
        return true;
    }

    /** Whether the index stays out of the projection's columns and grouping keys. */
    private static boolean ignoresIndex(Projection projection) {
        Syntax body = projection.body();
        boolean aggregates = Functions.aggregates(body);
        if (projection.hasStar() && (aggregates || body.parent().is("returnClause"))) {
            return false;
        }
        // In a subquery expression, Neo4j groups by every outer variable that it uses.
        if (aggregates && body.isInside("existsExpression", "countExpression", "collectExpression")) {
            return false;
        }
        boolean mayAggregateUnseen = projection.items().stream()
                .filter(item -> Functions.hasOutsideAggregates(item, "parameter"))
                .flatMap(item -> item.find("functionInvocation").stream())
                .anyMatch(Functions::isUnknown);
        return !mayAggregateUnseen && (!projection.hasParameterBesideAggregate() || maySplit(projection));
    }

    /** Whether what stands beside the aggregates can move to a later clause without adding a grouping key. */
    private static boolean maySplit(Projection projection) {
        return !projection.body().has("groupBy")
                && projection.items().stream()
                        .map(Syntax::first)
                        .filter(Functions::aggregates)
                        .noneMatch(item -> Functions.hasOutsideAggregates(item, "variable"));
    }
}
