package dev.fuze.cypher;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Sorts the conditions of a MATCH into guards, pins that give a node its id, and filters. */
final class Pins {

    /** @param node a use of the node's variable */
    record Pin(Syntax node, Syntax id) {}

    /** The conditions that need nothing from the pattern. */
    final List<Syntax> guards = new ArrayList<>();

    /** A round's ids may read the nodes of earlier rounds. */
    final List<List<Pin>> rounds = new ArrayList<>();

    final List<Syntax> filters;

    private final Variables variables;
    private final Syntax patterns;
    private final Set<Variable> pinned = new HashSet<>();

    Pins(Syntax match, Variables variables) {
        this.variables = variables;
        this.patterns = match.get("patternList");
        this.filters = new ArrayList<>(Patterns.conjuncts(match));
        filters.stream().filter(this::isKnown).forEach(guards::add);
        filters.removeAll(guards);
        for (List<Pin> round = nextRound(); !round.isEmpty(); round = nextRound()) {
            rounds.add(round);
        }
    }

    boolean pins(Syntax name) {
        return pinned.contains(variables.at(name));
    }

    /** Whether this MATCH is what binds the variable. */
    boolean declares(Syntax name) {
        Variable variable = variables.at(name);
        return variable != null && patterns.contains(variable.source);
    }

    private List<Pin> nextRound() {
        var round = new LinkedHashMap<Variable, Pin>();
        for (Syntax condition : List.copyOf(filters)) {
            for (var equality : Patterns.equalities(condition)) {
                Syntax call = equality.getKey();
                if (isIdOfFreeNode(call) && isKnown(equality.getValue())) {
                    Syntax node = call.expressions().getFirst();
                    if (round.putIfAbsent(variables.at(node), new Pin(node, equality.getValue())) == null) {
                        filters.remove(condition);
                    }
                }
            }
        }
        pinned.addAll(round.keySet());
        return List.copyOf(round.values());
    }

    private boolean isIdOfFreeNode(Syntax call) {
        if (!List.of("id", "strid").contains(call.callee())
                || call.expressions().size() != 1) {
            return false;
        }
        Syntax name = call.expressions().getFirst();
        return declares(name) && !pins(name) && requireNonNull(variables.at(name)).origin == Variable.Origin.NODE;
    }

    private boolean isKnown(Syntax expression) {
        return expression.find("variable").stream().allMatch(name -> !declares(name) || pins(name));
    }
}
