package dev.fuze.cypher;

import dev.fuze.cypher.PatternGraph.Element;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A standing query's pattern, as statements that look only around given entities. Each row of one is a match: the ids
 * of its nodes, the ids of its relationships, and the values of the {@link #columns}.
 */
public final class StandingPattern {

    /** The parameter that lists the ids from which a statement starts. */
    public static final String IDS = "_fuzeIds";

    private static final String ROW = "_fuzeNodes, _fuzeRelationships, _fuzeValues";

    private final PatternGraph graph;
    private final boolean distinct;
    private final List<String> columns;
    private final String returnClause;

    private StandingPattern(Statement statement, boolean distinct) {
        List<Syntax> clauses = requireShape(statement);
        this.graph = new PatternGraph(statement, clauses.getFirst());
        this.distinct = distinct;
        List<Syntax> items = returned(Projection.of(clauses.getLast()));
        this.columns = items.stream().map(Projection::column).toList();
        if (Set.copyOf(columns).size() < columns.size()) {
            throw graph.refusal("two columns have the same name", clauses.getLast());
        }
        items.forEach(item -> graph.read(item.first()));
        Element first = graph.nodes.getFirst();
        if (first.oneOf().isEmpty()) {
            graph.conditions.add(new PatternGraph.Condition(
                    "none(_fuzeEach IN labels(%s) WHERE _fuzeEach STARTS WITH '_Fuze')".formatted(first.name),
                    Set.of(first)));
        }
        this.returnClause = "RETURN %s AS _fuzeNodes, %s AS _fuzeRelationships, %s AS _fuzeValues"
                .formatted(
                        graph.nodes.stream()
                                .map(node -> "id(" + node.name + ")")
                                .toList(),
                        graph.edges.stream()
                                .map(edge -> "id(" + edge.name + ")")
                                .toList(),
                        items.stream()
                                .map(item -> "(" + graph.dialect.print(item.first()) + ")")
                                .toList());
    }

    /**
     * Reads a pattern in Quine's Cypher. A distinct one has one match for each root, which is its first node.
     *
     * @throws InvalidCypherException with the reason, if it cannot be kept up
     */
    public static StandingPattern parse(String text, boolean distinct) {
        Cypher.check(text);
        return new StandingPattern(Statement.parse(text), distinct);
    }

    public boolean isDistinct() {
        return distinct;
    }

    public List<String> columns() {
        return columns;
    }

    /** The parameters that the statements have beside {@link #IDS}. The map may be changed. */
    public Map<String, @Nullable Object> parameters() {
        var parameters = new HashMap<String, @Nullable Object>();
        graph.dialect.computed.forEach((value, name) -> parameters.put(name, value.evaluate(Map.of())));
        return parameters;
    }

    /** Finds the matches that have one of the given nodes; for a distinct pattern, at least one for each root. */
    public String aroundNodes() {
        return around(graph.nodes);
    }

    /** As {@link #aroundNodes}. A pattern of one node has no such statement. */
    public Optional<String> aroundRelationships() {
        return graph.edges.isEmpty() ? Optional.empty() : Optional.of(around(graph.edges));
    }

    /** Takes earlier matches, each as the ids of its nodes and then its relationships, and finds those that still hold. */
    public String again() {
        var walk = new PatternWalk(graph);
        if (distinct) {
            return finish(walk.seek(graph.nodes.getFirst(), PatternWalk.SEED + "[0]"));
        }
        List<Element> elements = Stream.<Element>concat(graph.nodes.stream(), graph.edges.stream())
                .toList();
        for (int i = 0; i < elements.size(); i++) {
            walk.seek(elements.get(i), PatternWalk.SEED + "[" + i + "]");
        }
        return finish(walk);
    }

    /** Lists the ids of nodes such that every match has one of them. */
    public String candidates() {
        Element start = graph.nodes.stream()
                .filter(node -> !node.oneOf().isEmpty())
                .findFirst()
                .orElse(graph.nodes.getFirst());
        String labels = start.labelExpressions.isEmpty()
                ? ""
                : start.labelExpressions.getFirst().text();
        return "MATCH (n " + labels + ") RETURN id(n)";
    }

    /** For a trigger: the list of those {@code $changedNodes} that could make or break a match. */
    public String relevantNodes() {
        // A new node joins a larger pattern only by a new relationship, which is a change of its own.
        return relevant(
                "$changedNodes",
                graph.nodes,
                "any(label IN it.labels WHERE label IN %s)",
                graph.edges.isEmpty()
                        ? "it.effect <> 'UPDATED' OR it.relabelled"
                        : "it.effect <> 'CREATED' AND it.relabelled OR it.effect = 'DELETED'");
    }

    /** As {@link #relevantNodes}, of {@code $changedRelationships}. */
    public String relevantRelationships() {
        return graph.edges.isEmpty()
                ? "[]"
                : relevant("$changedRelationships", graph.edges, "it.type IN %s", "it.effect <> 'UPDATED'");
    }

    /** A string as it stands in a statement. */
    public static String literal(String text) {
        return Quoting.string(text, '\'');
    }

    private static String relevant(
            String changes, List<? extends Element> elements, String isOneOf, String changesShape) {
        return elements.stream()
                .map(element -> "%s AND (%s OR any(key IN it.keys WHERE %s))"
                        .formatted(
                                element.oneOf().isEmpty() ? "true" : isOneOf.formatted(literals(element.oneOf())),
                                changesShape,
                                element.readsAnyKey ? "true" : "key IN " + literals(element.keys)))
                .distinct()
                .collect(Collectors.joining(" OR ", "[it IN " + changes + " WHERE ", "]"));
    }

    private static List<String> literals(Collection<String> names) {
        return names.stream().map(StandingPattern::literal).toList();
    }

    private String around(List<? extends Element> starts) {
        return starts.stream()
                .map(start -> finish(new PatternWalk(graph).seek(start, PatternWalk.SEED)))
                .collect(Collectors.joining("\nUNION ALL\n"));
    }

    private String finish(PatternWalk walk) {
        return distinct ? walk.reach(graph.nodes.getFirst()).any(returnClause, ROW) : walk.all(returnClause);
    }

    private static List<Syntax> requireShape(Statement statement) {
        Syntax root = statement.root();
        List<Syntax> clauses = root.is("singleQuery") ? root.children : List.of(root);
        for (int i = 0; i < clauses.size(); i++) {
            Syntax clause = clauses.get(i);
            if (!clause.is(i == 0 ? "matchClause" : "returnClause") || clause.has("OPTIONAL", "matchMode", "hint")) {
                throw PatternGraph.refusal(
                        "it must be one plain MATCH, with or without WHERE, and then RETURN", statement, clause);
            }
        }
        if (clauses.size() != 2) {
            throw PatternGraph.refusal("it must be one MATCH and one RETURN", statement, clauses.getLast());
        }
        return clauses;
    }

    /** Checks the RETURN against the mode, and puts a distinct pattern's root first. */
    private List<Syntax> returned(Projection projection) {
        Syntax body = projection.body();
        if (projection.hasStar()) {
            throw graph.refusal("it must name what it returns", body);
        } else if (!projection.modifiers().isEmpty()) {
            throw graph.refusal(
                    "ORDER BY, SKIP and LIMIT depend on all matches at once",
                    projection.modifiers().getFirst());
        } else if (!distinct && body.has("DISTINCT")) {
            throw graph.refusal("the mode MultipleValues gives every row; DISTINCT needs the mode DistinctId", body);
        }
        List<Syntax> items = projection.items();
        if (distinct) {
            Element root = Optional.of(items.getFirst().first().withoutParentheses())
                    .filter(_ -> items.size() == 1 && body.has("DISTINCT"))
                    .filter(call -> List.of("id", "strid", "elementid").contains(call.callee())
                            && call.expressions().size() == 1)
                    .flatMap(call -> graph.elementAt(call.expressions().getFirst()))
                    .filter(graph.nodes::contains)
                    .orElseThrow(() -> graph.refusal(
                            "the mode DistinctId returns exactly DISTINCT id(n) or DISTINCT strId(n) of one node;"
                                    + " anything else needs the mode MultipleValues",
                            body));
            graph.nodes.remove(root);
            graph.nodes.addFirst(root);
        }
        return items;
    }
}
