package dev.fuze.cypher;

import static dev.fuze.change.QuineIds.LABEL;
import static dev.fuze.change.QuineIds.PROPERTY;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints Quine's Cypher as Neo4j's. */
final class QuineDialect extends Printer {

    private static final int MOST_ID_ARGUMENTS = 16;

    final Variables variables;
    final Computations computations;
    final Supplier<String> freshNames;

    /** Without a pin or an idFrom, CREATE means what it means to Neo4j. */
    final boolean usesIds;

    /** The parameter that stands for each value which Fuze works out. */
    final Map<Computed, String> computed = new LinkedHashMap<>();

    /** The text of each id that can keep a record from matching. */
    final List<String> nullableIds = new ArrayList<>();

    boolean mayLeaveEmptyNodes;
    boolean needsIdIndex;

    private final Statement statement;
    private final boolean hasPlugin;
    private final boolean notesNullIds;

    QuineDialect(Statement statement, boolean hasPlugin, boolean notesNullIds) {
        this.statement = statement;
        this.hasPlugin = hasPlugin;
        this.notesNullIds = notesNullIds;
        this.variables = new Variables(statement, Set.of());
        this.computations = new Computations(variables);
        this.freshNames = statement.freshNames();
        this.usesIds = statement.root().find("functionInvocation").stream().anyMatch(computations::isIdFrom)
                || statement.root().find("matchClause").stream()
                        .anyMatch(match -> !new Pins(match, variables).rounds.isEmpty());
        this.needsIdIndex = usesIds;
    }

    @Override
    @Nullable
    String replace(Syntax node) {
        if (node.isExpression
                && node.parent().is("map")
                && isWrittenProperties(node.parent().parent())) {
            return stored(node, false);
        }
        return translate(node);
    }

    /** A value, or a map of properties, in the form in which it is stored. */
    String stored(Syntax value, boolean isProperties) {
        Optional<Computed> known = computations.of(value);
        if (known.isPresent() && !(known.get() instanceof Computed.Constant)) {
            return parameter(new Computed.Stored(known.get(), isProperties));
        }
        String text = requireNonNullElseGet(translate(value), () -> printParts(value));
        boolean isFlat = known.isPresent()
                || (Functions.isPlain(value.callee()) && !value.callee().startsWith("apoc."));
        return isFlat || !hasPlugin ? text : (isProperties ? "fuze.storedProperties(" : "fuze.stored(") + text + ")";
    }

    /** A clause that leaves a note of the first of these ids that is null, for the end of the transaction to count. */
    Optional<String> noteNullIds(List<String> names, List<Pins.Pin> pins) {
        if (!notesNullIds) {
            return Optional.empty();
        }
        var first = new StringBuilder("CASE");
        for (int i = 0; i < names.size(); i++) {
            first.append(" WHEN %s IS NULL THEN [%d]".formatted(names.get(i), nullableIds.size()));
            nullableIds.add(pins.get(i).id().text());
        }
        return Optional.of("FOREACH (_fuzeEach IN %s ELSE [] END | CREATE (:%s {record: $%s, id: _fuzeEach}))"
                .formatted(first, QuineQuery.NULL_ID, QuineQuery.RECORD_NUMBER));
    }

    private @Nullable String translate(Syntax node) {
        return switch (node.rule) {
            case "matchClause" -> afterUpdate(node) + PinnedMatch.print(node, this);
            case "unwindClause", "callClause", "subqueryClause" -> afterUpdate(node) + printParts(node);
            case "createClause" -> Creation.print(node, this);
            case "functionInvocation" -> function(node);
            case "setItem" -> setItem(node);
            case "returnItem" -> {
                String printed = printParts(node);
                yield Projection.isAliased(node) || printed.equals(node.text())
                        ? printed
                        : printed + " AS " + Quoting.name(Projection.column(node));
            }
            default -> null;
        };
    }

    /** Quine lets a clause read right after one that writes. */
    private static String afterUpdate(Syntax clause) {
        int at = clause.parent().children.indexOf(clause);
        return at > 0 && Effects.UPDATES.contains(clause.parent().children.get(at - 1).rule) ? "WITH * " : "";
    }

    private static boolean isWrittenProperties(Syntax node) {
        return node.is("properties") && Patterns.owner(node).is("createClause", "mergeClause");
    }

    private @Nullable String function(Syntax call) {
        if (call.callee().equals("idfrom")) {
            return idFrom(call);
        }
        if (call.expressions().size() != 1) {
            return null;
        }
        String form = switch (call.callee()) {
            case "id" -> "coalesce((%1$s)." + PROPERTY + ", id(%1$s))";
            case "strid" -> "coalesce((%1$s)." + PROPERTY + ", toString(id(%1$s)))";
            case "labels" -> "[_fuzeEach IN labels(%s) WHERE NOT _fuzeEach STARTS WITH '" + LABEL + "']";
            case "keys" -> "[_fuzeEach IN keys(%s) WHERE _fuzeEach <> '" + PROPERTY + "']";
            default -> null;
        };
        return form == null ? null : form.formatted(print(call.expressions().getFirst()));
    }

    private String idFrom(Syntax call) {
        List<Syntax> arguments = call.expressions();
        if (arguments.isEmpty() || arguments.size() > MOST_ID_ARGUMENTS) {
            throw new InvalidCypherException("idFrom takes 1 to 16 arguments", statement.text(), call.start);
        }
        Optional<Computed> known = computations.of(call);
        if (known.isPresent()) {
            return parameter(known.get());
        }
        if (!hasPlugin) {
            throw new InvalidCypherException(
                    "The database has no Fuze plugin (see docs/plugin.md), which idFrom needs for anything but literals"
                            + " and paths into a parameter,",
                    statement.text(),
                    call.start);
        }
        return arguments.stream()
                .map(argument -> List.of("id", "idfrom")
                                .contains(computations.origin(argument).callee())
                        ? "fuze.idBytes(" + print(argument) + ")"
                        : print(argument))
                .collect(Collectors.joining(", ", "fuze.idFrom([", "])"));
    }

    private @Nullable String setItem(Syntax item) {
        if (!item.has("EQ", "PLUSEQUAL")) {
            return null;
        }
        String target = print(item.first());
        if (!item.first().is("variable")) {
            return target + " = " + stored(item.last(), false);
        }
        String properties = stored(item.last(), true);
        return item.has("PLUSEQUAL")
                ? target + " += " + properties
                : "%1$s = [_fuzeEach IN [%2$s] | _fuzeEach {.*, %3$s: %1$s.%3$s}][0]"
                        .formatted(target, properties, PROPERTY);
    }

    private String parameter(Computed value) {
        return "$" + computed.computeIfAbsent(value, _ -> freshNames.get());
    }
}
