package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.List;

/** The body of a WITH or RETURN. */
record Projection(Syntax body) {
    static Projection of(Syntax clause) {
        return new Projection(clause.get("returnBody"));
    }

    List<Syntax> items() {
        return body.get("returnItems").all("returnItem");
    }

    boolean hasStar() {
        return body.get("returnItems").first().is("TIMES");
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

    static String alias(Syntax item) {
        return " AS " + Quoting.name(column(item));
    }
}
