package dev.fuze.cypher;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the expressions of a statement that are {@link Computed}, through any aliases. */
record Computations(Variables variables) {

    Optional<Computed> of(Syntax expression) {
        Syntax node = origin(expression);
        return switch (node.rule) {
            case "parameter" -> Optional.of(new Computed.Parameter(node.value));
            case "stringLiteral" -> constant(Quoting.readString(node));
            case "numberLiteral" -> number(node);
            case "TRUE", "FALSE" -> constant(node.is("TRUE"));
            case "NULL" -> constant(null);
            case "expression2" -> parts(node);
            case "listLiteral" -> all(node.expressions(), this::of).map(Computed.ListOf::new);
            case "map" ->
                all(node.expressions(), this::of)
                        .map(values -> new Computed.MapOf(
                                node.all("propertyKeyName").stream()
                                        .map(key -> key.value)
                                        .toList(),
                                values));
            default ->
                isIdFrom(node)
                        ? all(node.expressions(), this::idArgument)
                                .map(Computed.ListOf::new)
                                .map(Computed.IdFrom::new)
                        : Optional.empty();
        };
    }

    /** The expression that this one stands for. */
    Syntax origin(Syntax expression) {
        Syntax node = expression.withoutParentheses();
        Variable alias = variables.at(node);
        return alias != null && alias.origin == Variable.Origin.ALIAS ? origin(alias.source) : node;
    }

    boolean isIdFrom(Syntax expression) {
        return origin(expression).callee().equals("idfrom");
    }

    /** The key or index of one step of a path, if it is a constant. */
    Optional<Object> key(Syntax step) {
        if (step.has("property")) {
            return Optional.of(step.first().last().value);
        }
        return step.has("DOTDOT") || step.expressions().size() != 1
                ? Optional.empty()
                : of(step.expressions().getFirst())
                        .map(key -> key instanceof Computed.Constant(Object value) ? value : null);
    }

    private Optional<Computed> idArgument(Syntax argument) {
        return isIdFrom(argument) ? of(argument).map(Computed.IdBytes::new) : of(argument);
    }

    private Optional<Computed> parts(Syntax path) {
        Optional<Computed> value = of(path.first());
        for (Syntax step : path.all("postFix")) {
            value = value.flatMap(whole -> key(step).map(key -> new Computed.Part(whole, key)));
        }
        return value;
    }

    private static Optional<Computed> number(Syntax literal) {
        String text = (literal.has("MINUS") ? "-" : "") + literal.last().value.replace("_", "");
        try {
            if (literal.has("DECIMAL_DOUBLE")) {
                return constant(Double.valueOf(text));
            }
            return constant(Long.decode(text.replace("0o", "0")));
        } catch (NumberFormatException _) {
            return Optional.empty();
        }
    }

    private static Optional<Computed> constant(@Nullable Object value) {
        return Optional.of(new Computed.Constant(value));
    }

    private static Optional<List<Computed>> all(List<Syntax> nodes, Function<Syntax, Optional<Computed>> each) {
        List<Computed> found =
                nodes.stream().map(each).flatMap(Optional::stream).toList();
        return found.size() == nodes.size() ? Optional.of(found) : Optional.empty();
    }
}
