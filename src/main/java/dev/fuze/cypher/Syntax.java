package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A node of a parsed statement, in one shape for both grammars. Its rule is the grammar's rule or token name, and its
 * span lies in the text as the user wrote it.
 */
final class Syntax {
    final String rule;
    final List<Syntax> children;
    final int start;
    final int end;

    /** For a name, the name without quotes; for another leaf, its text; otherwise empty. */
    final String value;

    /** Whether this stands where the grammar takes any expression. */
    boolean isExpression;

    /** Today's spelling of a leaf that is written in Cypher 3. */
    @Nullable
    String modernSpelling;

    private final String source;
    private @Nullable Syntax parent;

    Syntax(String rule, String value, String source, int start, int end) {
        this.rule = rule;
        this.value = value;
        this.source = source;
        this.start = start;
        this.end = end;
        this.children = List.of();
    }

    Syntax(String rule, List<Syntax> children) {
        this.rule = rule;
        this.value = "";
        this.source = children.getFirst().source;
        this.start = children.getFirst().start;
        this.end = children.getLast().end;
        this.children = List.copyOf(children);
        children.forEach(child -> child.parent = this);
    }

    boolean is(String... rules) {
        return Arrays.asList(rules).contains(rule);
    }

    /** The enclosing node; the root encloses itself. */
    Syntax parent() {
        return parent == null ? this : parent;
    }

    boolean isInside(String... rules) {
        return parent != null && (parent.is(rules) || parent.isInside(rules));
    }

    boolean contains(Syntax other) {
        return start <= other.start && other.end <= end;
    }

    Syntax first() {
        return children.getFirst();
    }

    Syntax last() {
        return children.getLast();
    }

    boolean has(String... rules) {
        return children.stream().anyMatch(child -> child.is(rules));
    }

    List<Syntax> all(String... rules) {
        return children.stream().filter(child -> child.is(rules)).toList();
    }

    /** The child that the grammar requires. */
    Syntax get(String rule) {
        return children.stream().filter(child -> child.is(rule)).findFirst().orElseThrow();
    }

    List<Syntax> expressions() {
        return children.stream().filter(child -> child.isExpression).toList();
    }

    /** This node and all below it that have one of the rules, in the order of the text. */
    List<Syntax> find(String... rules) {
        List<Syntax> found = new ArrayList<>();
        walk(node -> {
            if (node.is(rules)) {
                found.add(node);
            }
        });
        return found;
    }

    void walk(Consumer<Syntax> visitor) {
        visitor.accept(this);
        children.forEach(child -> child.walk(visitor));
    }

    Syntax withoutParentheses() {
        return is("parenthesizedExpression") ? children.get(1).withoutParentheses() : this;
    }

    /** The lower-cased name of the function or procedure that this calls, or empty if it is no call. */
    String callee() {
        return switch (rule) {
            case "functionInvocation" -> first().value.toLowerCase(Locale.ROOT);
            case "callClause" -> get("procedureName").value.toLowerCase(Locale.ROOT);
            default -> "";
        };
    }

    String text() {
        return text(start, end);
    }

    String text(int from, int to) {
        return source.substring(from, to);
    }
}
