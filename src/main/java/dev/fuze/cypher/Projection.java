package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.List;

/** The body of a WITH or RETURN. */
record Projection(Syntax body) {
    static Projection of(Syntax clause) {
        return new Projection(clause.get("returnBody"));
    }

    /** The items of the RETURN that ends a run of clauses, if one does. */
    static List<Syntax> returnedBy(Syntax query) {
        return query.last().is("returnClause") ? of(query.last()).items() : List.of();
    }

    List<Syntax> items() {
        return body.get("returnItems").all("returnItem");
    }

    boolean hasStar() {
        return body.get("returnItems").first().is("TIMES");
    }

    boolean hasParameterBesideAggregate() {
        return items().stream()
                .anyMatch(item -> Functions.aggregates(item) && Functions.hasOutsideAggregates(item, "parameter"));
    }

    /** ORDER BY, SKIP, LIMIT and WHERE, which see the new names as well as the old. */
    List<Syntax> modifiers() {
        List<Syntax> modifiers = new ArrayList<>(body.all("groupBy", "orderBy", "skip", "limit"));
        modifiers.addAll(body.parent().all("whereClause"));
        return modifiers;
    }

    static boolean isAliased(Syntax item) {
        return item.has("AS");
    }

    /** Whether the item's column is named after its text. */
    static boolean isNamedByText(Syntax item) {
        return !isAliased(item) && !item.first().withoutParentheses().is("variable", "mapProjection");
    }

    /** The name that Neo4j gives the item's column. */
    static String column(Syntax item) {
        if (isNamedByText(item)) {
            return item.text();
        }
        Syntax name = item.last().withoutParentheses();
        return name.is("mapProjection") ? name.first().value : name.value;
    }

    static Syntax clauseOf(Syntax item) {
        return item.parent().parent().parent();
    }
}
