package dev.fuze.cypher;

import static java.util.Objects.requireNonNull;

import dev.fuze.change.QuineIds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The nodes, relationships and conditions of a standing query's MATCH. It refuses what is not a fixed, connected shape. */
final class PatternGraph {

    /** A node or a relationship, with what the query reads of it. */
    static sealed class Element {
        final String name;
        final List<Syntax> labelExpressions = new ArrayList<>();
        final Set<String> keys = new TreeSet<>(Set.of(QuineIds.PROPERTY));
        boolean readsAnyKey;

        Element(String name) {
            this.name = name;
        }

        /** Labels or types of which a matching entity has at least one; empty if there are no such. */
        List<String> oneOf() {
            return labelExpressions.stream()
                    .filter(labels -> labels.find("EXCLAMATION_MARK", "PERCENT").isEmpty())
                    .limit(1)
                    .flatMap(labels -> labels.find("symbolicNameString").stream())
                    .map(label -> label.value)
                    .toList();
        }
    }

    /** A relationship. Unless it is directed, either end may be its start. */
    static final class Edge extends Element {
        final Element from;
        final Element to;
        final boolean directed;

        Edge(String name, Element from, Element to, boolean directed) {
            super(name);
            this.from = from;
            this.to = to;
            this.directed = directed;
        }

        String pattern(String types) {
            return "(%s)-[%s%s]-%s(%s)".formatted(from.name, name, types, directed ? ">" : "", to.name);
        }
    }

    /** Neo4j's text of a condition, and what must be bound to test it. */
    record Condition(String text, Set<Element> needs) {}

    private static final int MOST_EDGES = 16;

    final List<Element> nodes = new ArrayList<>();
    final List<Edge> edges = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();
    final QuineDialect dialect;

    private final Statement statement;
    private final Map<String, Element> byName = new HashMap<>();
    private final Map<Syntax, Element> bySyntax = new LinkedHashMap<>();

    PatternGraph(Statement statement, Syntax match) {
        this.statement = statement;
        this.dialect = new QuineDialect(statement, true, false);
        match.get("patternList").all("pattern").forEach(this::addChain);
        if (distancesFrom(nodes.getFirst()).size() < nodes.size()) {
            throw refusal("its parts are not connected, so one change could pair with the whole graph", match);
        }
        bySyntax.forEach(this::addInlineConditions);
        Patterns.conjuncts(match).forEach(this::addCondition);
        for (int i = 0; i < edges.size(); i++) {
            for (Edge other : edges.subList(0, i)) {
                conditions.add(new Condition(other.name + " <> " + edges.get(i).name, Set.of(other, edges.get(i))));
            }
        }
    }

    InvalidCypherException refusal(String reason, Syntax place) {
        return refusal(reason, statement, place);
    }

    static InvalidCypherException refusal(String reason, Statement statement, Syntax place) {
        return new InvalidCypherException(
                "This pattern cannot be kept up: " + reason + ",", statement.text(), place.start);
    }

    /** The element that a variable stands for. A list comprehension may have taken the name for something else. */
    Optional<Element> elementAt(Syntax use) {
        return Optional.ofNullable(dialect.variables.at(use))
                .filter(variable ->
                        variable.origin == Variable.Origin.NODE || variable.origin == Variable.Origin.RELATIONSHIP)
                .map(_ -> byName.get(use.value));
    }

    /** Notes what an expression reads, and gives the elements that it uses. */
    Set<Element> read(Syntax expression) {
        Steadiness.fault(expression).ifPresent(fault -> {
            throw refusal(fault.getValue(), fault.getKey());
        });
        var used = new HashSet<Element>();
        for (Syntax use : expression.find("variable")) {
            elementAt(use).ifPresent(element -> {
                used.add(element);
                noteKeys(element, use);
            });
        }
        return used;
    }

    /** The number of relationships from a node to each that it reaches. */
    Map<Element, Integer> distancesFrom(Element start) {
        var distances = new HashMap<>(Map.of(start, 0));
        for (var queue = new ArrayDeque<>(List.of(start)); !queue.isEmpty(); ) {
            Element node = queue.remove();
            for (Edge edge : edges) {
                Element other = edge.from == node ? edge.to : edge.to == node ? edge.from : node;
                if (distances.putIfAbsent(other, requireNonNull(distances.get(node)) + 1) == null) {
                    queue.add(other);
                }
            }
        }
        return distances;
    }

    private static void noteKeys(Element element, Syntax use) {
        Syntax parent = use.parent();
        Syntax next = parent.first().equals(use) && parent.children.size() > 1 ? parent.children.get(1) : use;
        if (next.has("property")) {
            element.keys.add(next.first().last().value);
        } else if (!next.has("labelExpression")
                && !parent.is("expression8")
                && !Steadiness.IDENTITIES.contains(parent.callee())) {
            element.readsAnyKey = true;
        }
    }

    private void addChain(Syntax pattern) {
        List<Syntax> chain = Patterns.chain(pattern);
        if (pattern.children.size() > 1 || chain.isEmpty()) {
            throw refusal(
                    "it must be plain nodes and relationships, with no path name, repetition or shortest path",
                    pattern);
        }
        Element left = addNode(chain.getFirst());
        for (int i = 1; i < chain.size(); i += 2) {
            Element right = addNode(chain.get(i + 1));
            addEdge(chain.get(i), left, right);
            left = right;
        }
    }

    private Element addNode(Syntax syntax) {
        Element node =
                Patterns.name(syntax).map(name -> byName.get(name.value)).orElseGet(() -> new Element(nameOf(syntax)));
        if (!nodes.contains(node)) {
            nodes.add(node);
        }
        register(syntax, node);
        return node;
    }

    private void addEdge(Syntax syntax, Element left, Element right) {
        if (syntax.has("pathLength")) {
            throw refusal("a relationship of variable length could reach the whole graph", syntax);
        } else if (edges.size() == MOST_EDGES) {
            throw refusal("it has more than " + MOST_EDGES + " relationships", syntax);
        }
        boolean leftwards = syntax.has("leftArrow");
        var edge = new Edge(
                nameOf(syntax),
                leftwards ? right : left,
                leftwards ? left : right,
                leftwards != syntax.has("rightArrow"));
        edges.add(edge);
        register(syntax, edge);
    }

    private void register(Syntax syntax, Element element) {
        Patterns.name(syntax).ifPresent(name -> {
            if (byName.put(name.value, element) != null && element instanceof Edge) {
                throw refusal("a relationship's variable is used twice", name);
            }
        });
        syntax.all("labelExpression").forEach(labels -> {
            read(labels);
            element.labelExpressions.add(labels);
        });
        bySyntax.put(syntax, element);
    }

    private void addInlineConditions(Syntax syntax, Element element) {
        for (Syntax properties : syntax.all("properties")) {
            read(properties);
            List<Syntax> keys = properties.first().all("propertyKeyName");
            for (int i = 0; i < keys.size(); i++) {
                Syntax value = properties.first().expressions().get(i);
                Set<Element> needs = read(value);
                needs.add(element);
                element.keys.add(keys.get(i).value);
                conditions.add(new Condition(
                        "%s.%s = (%s)".formatted(element.name, keys.get(i).text(), dialect.print(value)), needs));
            }
        }
        syntax.expressions().forEach(this::addCondition);
    }

    private void addCondition(Syntax condition) {
        Set<Element> needs = read(condition);
        conditions.add(new Condition("(" + dialect.print(condition) + ")", needs));
    }

    private String nameOf(Syntax syntax) {
        return Patterns.name(syntax).map(Syntax::text).orElseGet(dialect.freshNames);
    }
}
