package dev.fuze.policy.ingest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.policy.Problems;
import dev.fuze.policy.ingest.GraphModel.EdgeType;
import dev.fuze.policy.ingest.GraphModel.EntityType;
import dev.fuze.policy.ingest.GraphModel.NodeType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes and edges of a model a record holds.
 *
 * @param nodes by a name of the user's choice; by default, every type whose key the record has
 * @param edges by default, every edge of the model between two of the record's nodes
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Mapping(
        @Nullable Map<String, NodeRule> nodes, @Nullable List<EdgeRule> edges) {

    static final Mapping AUTOMATIC = new Mapping(null, null);

    /**
     * One node of a record.
     *
     * @param type by default, the node's name without any {@code _0} or {@code _1} at its end
     * @param fields the field of each attribute that has another name than its field
     * @param stub takes only the key and the listed fields
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record NodeRule(
            @Nullable String type,
            Map<String, String> fields,
            @Nullable Boolean stub) {

        public NodeRule {
            fields = requireNonNullElse(fields, Map.of());
        }

        Optional<NodeType> typeIn(GraphModel model, String name) {
            return type != null
                    ? model.node(type)
                    : model.node(name).or(() -> model.node(name.replaceFirst("_\\d+$", "")));
        }
    }

    /** One edge of a record. Its ends are names from {@code nodes}, and by default those of the model's types. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record EdgeRule(
            String type, @Nullable String from, @Nullable String to, Map<String, String> fields) {

        public EdgeRule {
            fields = requireNonNullElse(fields, Map.of());
        }
    }

    Map<String, NodeRule> nodesIn(GraphModel model) {
        if (nodes != null) {
            return nodes;
        }
        var all = new LinkedHashMap<String, NodeRule>();
        model.nodes().forEach(type -> all.put(type.name(), new NodeRule(null, Map.of(), null)));
        return all;
    }

    /** The names of the nodes of one type. */
    List<String> namesOf(String type, GraphModel model) {
        return nodesIn(model).entrySet().stream()
                .filter(node -> node.getValue().typeIn(model, node.getKey()).equals(model.node(type)))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The node at one end of an edge: the given one, the only one of its type, or the one named after its type. */
    Optional<String> end(@Nullable String given, String type, GraphModel model) {
        List<String> names = namesOf(type, model);
        String name = given != null ? given : names.size() == 1 ? names.getFirst() : type;
        return Optional.of(name).filter(names::contains);
    }

    void check(GraphModel model, Problems problems) {
        problems.unless(nodes == null || !nodes.isEmpty(), "nodes", "needs at least one node");
        nodesIn(model)
                .forEach((name, rule) -> rule.typeIn(model, name)
                        .ifPresentOrElse(
                                type -> checkNode(name, rule, type, model, problems.at("nodes." + name)),
                                () -> problems.add("nodes." + name, "needs a type that is a node of the model")));
        if (edges == null) {
            model.edges()
                    .forEach(edge -> problems.unless(
                            !edge.from().equals(edge.to())
                                    || namesOf(edge.from(), model).size() < 2,
                            "edges",
                            "is required, to say which " + edge.from() + " has the edge " + edge.name() + " to which"));
            return;
        }
        for (int i = 0; i < edges.size(); i++) {
            EdgeRule rule = edges.get(i);
            Problems here = problems.at("edges[" + i + "]");
            model.edge(rule.type())
                    .ifPresentOrElse(
                            type -> checkEdge(rule, type, model, here),
                            () -> here.add("type", rule.type() + " is not an edge of the model"));
        }
    }

    private void checkNode(String name, NodeRule rule, NodeType type, GraphModel model, Problems problems) {
        checkAttributes(rule.fields(), type, problems);
        String first = namesOf(type.name(), model).getFirst();
        problems.unless(
                first.equals(name) || type.key().stream().anyMatch(rule.fields()::containsKey),
                "fields",
                "must say where the key " + type.key() + " is, since " + first + " has the same type");
    }

    private void checkEdge(EdgeRule rule, EdgeType type, GraphModel model, Problems problems) {
        checkAttributes(rule.fields(), type, problems);
        Optional<String> from = end(rule.from(), type.from(), model);
        Optional<String> to = end(rule.to(), type.to(), model);
        problems.unless(from.isPresent(), "from", "must name one of the mapping's nodes of the type " + type.from());
        problems.unless(to.isPresent(), "to", "must name one of the mapping's nodes of the type " + type.to());
        problems.unless(
                rule.to() != null || rule.from() != null || from.isEmpty() || !from.equals(to),
                "to",
                "is required, since both ends have the type " + type.to());
    }

    private static void checkAttributes(Map<String, String> fields, EntityType type, Problems problems) {
        fields.keySet()
                .forEach(attribute -> problems.unless(
                        type.dataTypes().containsKey(attribute),
                        "fields." + attribute,
                        "is not an attribute of " + type.name()));
    }
}
