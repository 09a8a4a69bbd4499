package dev.fuze.cypher;

import static java.util.Objects.requireNonNull;

import dev.fuze.cypher.PatternGraph.Condition;
import dev.fuze.cypher.PatternGraph.Edge;
import dev.fuze.cypher.PatternGraph.Element;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Prints one way through a pattern, from an entity that is found by its id, a relationship at a time. A barrier follows
 * each step, so the planner cannot begin at a label or an index, whose size grows with the graph.
 */
final class PatternWalk {

    /** Stands for each value of the parameter {@link StandingPattern#IDS} in turn. */
    static final String SEED = "_fuzeSeed";

    private static final String BARRIER = "WITH * SKIP 0";

    private final PatternGraph graph;
    private final Set<Element> bound = new HashSet<>();
    private final List<Condition> untested;
    private final StringJoiner out = new StringJoiner("\n");

    PatternWalk(PatternGraph graph) {
        this.graph = graph;
        this.untested = new ArrayList<>(graph.conditions);
        out.add("UNWIND $" + StandingPattern.IDS + " AS " + SEED);
    }

    /** Finds an element by its id. A relationship brings its ends, or is checked against those that are bound. */
    PatternWalk seek(Element element, String id) {
        String byId = " WHERE id(" + element.name + ") = " + id;
        if (!(element instanceof Edge edge)) {
            return step("MATCH (" + element.name + ")" + byId, List.of(element));
        } else if (!bound.contains(edge.from)) {
            return step("MATCH " + edge.pattern("") + byId, List.of(edge, edge.from, edge.to));
        }
        String ends = "[%1$s, %2$s]" + (edge.directed ? "" : ", [%2$s, %1$s]");
        out.add("MATCH ()-[" + edge.name + "]->()" + byId);
        return step(
                BARRIER
                        + " WHERE [startNode(%1$s), endNode(%1$s)] IN [%2$s]"
                                .formatted(edge.name, ends.formatted(edge.from.name, edge.to.name)),
                List.of(edge));
    }

    /** Goes on by the shortest way until the node is bound. */
    PatternWalk reach(Element node) {
        Map<Element, Integer> distances = graph.distancesFrom(node);
        while (!bound.contains(node)) {
            expand(Comparator.comparingInt(edge ->
                    Math.min(requireNonNull(distances.get(edge.from)), requireNonNull(distances.get(edge.to)))));
        }
        return this;
    }

    /** Ends with every way to match the rest. */
    String all(String returnClause) {
        while (!bound.containsAll(graph.edges)) {
            // A relationship between two bound nodes can only narrow the rows.
            expand(Comparator.comparing(edge -> !bound.contains(edge.from) || !bound.contains(edge.to)));
        }
        return out.add(returnClause).toString();
    }

    /** Ends with one way to match the rest, for each row so far. */
    String any(String returnClause, String columns) {
        if (bound.containsAll(graph.edges)) {
            return all(returnClause);
        }
        out.add("CALL { WITH *");
        return all(returnClause + " LIMIT 1 }\nRETURN " + columns);
    }

    private void expand(Comparator<Edge> preferred) {
        Edge edge = graph.edges.stream()
                .filter(next -> !bound.contains(next) && (bound.contains(next.from) || bound.contains(next.to)))
                .min(preferred)
                .orElseThrow();
        String types = edge.labelExpressions.stream()
                .map(labels -> " " + labels.text())
                .collect(Collectors.joining());
        bound.add(edge);
        step("MATCH " + edge.pattern(types), List.of(edge.from, edge.to));
    }

    /** Labels are tested first, since a condition may fail on an entity that it was not written for. */
    private PatternWalk step(String clause, List<Element> elements) {
        out.add(clause);
        out.add(barrier(elements.stream()
                .filter(bound::add)
                .flatMap(element -> element.labelExpressions.stream().map(labels -> element.name + " " + labels.text()))
                .toList()));
        List<Condition> ready = untested.stream()
                .filter(condition -> bound.containsAll(condition.needs()))
                .toList();
        untested.removeAll(ready);
        if (!ready.isEmpty()) {
            out.add(barrier(ready.stream().map(Condition::text).toList()));
        }
        return this;
    }

    private static String barrier(List<String> tests) {
        return tests.isEmpty() ? BARRIER : BARRIER + " WHERE " + String.join(" AND ", tests);
    }
}
