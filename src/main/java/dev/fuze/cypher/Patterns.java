package dev.fuze.cypher;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Questions about the patterns and conditions of MATCH, MERGE and CREATE. */
final class Patterns {

    private Patterns() {}

    /** The nodes and relationships of a pattern in turn, or nothing if it is more than such a chain. */
    static List<Syntax> chain(Syntax pattern) {
        Syntax element = pattern.last().first();
        boolean isChain = element.is("patternElement")
                && element.children.stream().allMatch(part -> part.is("nodePattern", "relationshipPattern"));
        return isChain ? element.children : List.of();
    }

    /** The clause or expression that a part of a pattern directly belongs to. */
    static Syntax owner(Syntax part) {
        Syntax parent = part.parent();
        return parent.is(
                        "properties",
                        "nodePattern",
                        "relationshipPattern",
                        "patternElement",
                        "anonymousPattern",
                        "pattern",
                        "patternList")
                ? owner(parent)
                : parent;
    }

    static Optional<Syntax> name(Syntax element) {
        return element.all("variable").stream().findFirst();
    }

    /** Whether a pattern is one node with nothing in it but, perhaps, a name. */
    static boolean isBare(Syntax pattern) {
        List<Syntax> chain = chain(pattern);
        return pattern.children.size() == 1
                && chain.size() == 1
                && chain.getFirst().children.stream().allMatch(part -> part.is("LPAREN", "variable", "RPAREN"));
    }

    /** The conditions of a clause's WHERE that must all hold. */
    static List<Syntax> conjuncts(Syntax clause) {
        return clause.all("whereClause").stream()
                .flatMap(where -> split(where.last()))
                .toList();
    }

    /** Each way to read a condition as "this equals that", a list of one with IN included. */
    static List<Map.Entry<Syntax, Syntax>> equalities(Syntax condition) {
        if (condition.is("expression8") && condition.children.size() == 3 && condition.has("EQ")) {
            Syntax left = condition.first().withoutParentheses();
            Syntax right = condition.last().withoutParentheses();
            return List.of(Map.entry(left, right), Map.entry(right, left));
        }
        if (condition.is("expression7")
                && condition.last().has("IN")
                && condition.last().has("listLiteral")) {
            List<Syntax> elements = condition.last().last().expressions();
            return elements.size() == 1
                    ? List.of(Map.entry(condition.first().withoutParentheses(), elements.getFirst()))
                    : List.of();
        }
        return List.of();
    }

    private static Stream<Syntax> split(Syntax condition) {
        Syntax inner = condition.withoutParentheses();
        return inner.is("expression10") ? inner.expressions().stream().flatMap(Patterns::split) : Stream.of(inner);
    }
}
