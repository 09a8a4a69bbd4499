package dev.fuze.cypher;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Infers the {@link Kind} of expressions. Parameters are plain, as Bolt carries no entities to the server. */
final class Kinds {
    private final Variables variables;
    private final Map<String, Kind> given;
    private final Map<Variable, Kind> known = new HashMap<>();

    /** The given kinds are those of variables that the statement uses and does not declare. */
    Kinds(Variables variables, Map<String, Kind> given) {
        this.variables = variables;
        this.given = given;
        variables.declared.forEach(variable -> known.put(variable, of(variable)));
    }

    Kind of(Syntax node) {
        return switch (node.rule) {
            case "variable" -> {
                Variable variable = variables.at(node);
                yield variable == null
                        ? given.getOrDefault(node.value, Kind.ANY)
                        : known.getOrDefault(variable, Kind.ANY);
            }
            case "parenthesizedExpression" -> of(node.withoutParentheses());
            case "expression2" -> ofLookups(node);
            case "functionInvocation" -> ofCall(node);
            case "map" -> ofAll(node.expressions()).inMap();
            case "mapProjection" ->
                ofAll(node.all("mapProjectionElement"))
                        .inMap()
                        .or(of(node.first()).property());
            case "listLiteral" -> ofAll(node.expressions()).as(Kind.Shape.LIST);
            case "listComprehension", "patternComprehension" -> {
                List<Syntax> parts = node.expressions();
                yield of(node.has("BAR") ? parts.getLast() : parts.getFirst()).as(Kind.Shape.LIST);
            }
            case "patternExpression", "shortestPathExpression" -> Kind.PATH.as(Kind.Shape.UNKNOWN);
            case "collectExpression" -> Kind.ANY;
            case "expression",
                    "expression11",
                    "expression10",
                    "expression9",
                    "expression8",
                    "expression7",
                    "listItemsPredicate",
                    "existsExpression",
                    "countExpression" -> Kind.PLAIN;
            case "reduceExpression" -> ofAll(node.expressions());
            default -> ofAll(node.children);
        };
    }

    private Kind of(Variable variable) {
        return switch (variable.origin) {
            case ALIAS -> of(variable.source);
            case PART -> of(variable.source).as(Kind.Shape.UNKNOWN);
            case NODE -> Kind.NODE;
            case RELATIONSHIP -> Kind.RELATIONSHIP;
            case RELATIONSHIPS -> Kind.RELATIONSHIP.as(Kind.Shape.LIST);
            case PATH -> Kind.PATH;
            case IMPLIED, UNKNOWN -> Kind.ANY;
        };
    }

    private Kind ofAll(List<Syntax> nodes) {
        return nodes.stream().map(this::of).reduce(Kind.PLAIN, Kind::or);
    }

    private Kind ofLookups(Syntax node) {
        Kind kind = of(node.first());
        for (Syntax lookup : node.all("postFix")) {
            boolean readsProperty = lookup.has("property") || kind.shape() == Kind.Shape.ENTITY;
            kind = readsProperty ? kind.property() : kind.as(Kind.Shape.UNKNOWN);
        }
        return kind;
    }

    private Kind ofCall(Syntax call) {
        String name = call.callee();
        return switch (name) {
            case "id", "elementid", "type" -> Kind.PLAIN;
            case "labels", "keys", "range", "split" -> Kind.PLAIN.as(Kind.Shape.LIST);
            case "startnode", "endnode" -> Kind.NODE;
            case "nodes" -> Kind.NODE.as(Kind.Shape.LIST);
            case "relationships", "rels" -> Kind.RELATIONSHIP.as(Kind.Shape.LIST);
            case "properties" -> ofAll(call.expressions()).property();
            case "collect" -> ofAll(call.expressions()).as(Kind.Shape.LIST);
            default -> {
                if (Functions.isPlain(name)) {
                    yield Kind.PLAIN;
                }
                if (!Functions.readsOnlyArguments(name)) {
                    yield Kind.ANY;
                }
                Kind arguments = ofAll(call.expressions());
                yield name.startsWith("apoc.") ? arguments.inMap() : arguments;
            }
        };
    }
}
