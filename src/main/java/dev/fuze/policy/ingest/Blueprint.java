package dev.fuze.policy.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.policy.ingest.GraphModel.DataType;
import dev.fuze.policy.ingest.GraphModel.EdgeType;
import dev.fuze.policy.ingest.GraphModel.EntityType;
import dev.fuze.policy.ingest.GraphModel.NodeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked mapping with its defaults filled in: the nodes and edges of one record, and the field of each attribute.
 *
 * @param required the fields that the mapping counts on, so that a CSV header without one of them is a mistake
 */
public record Blueprint(GraphModel model, List<NodePlan> nodes, List<EdgePlan> edges, Set<String> required) {

    /** Where an attribute's value comes from. */
    public record Slot(String attribute, DataType type, String field) {}

    /** A node. */
    public record NodePlan(NodeType type, List<Slot> slots) {}

    /** An edge, whose ends are indexes into {@link Blueprint#nodes}. */
    public record EdgePlan(EdgeType type, int from, int to, List<Slot> slots) {}

    static Blueprint of(GraphModel model, @Nullable Mapping given) {
        Mapping mapping = requireNonNullElse(given, Mapping.AUTOMATIC);
        var blueprint = new Blueprint(model, new ArrayList<>(), new ArrayList<>(), new TreeSet<>());
        mapping.nodesIn(model).forEach((name, rule) -> {
            NodeType type = rule.typeIn(model, name).orElseThrow();
            // A second node of a type would otherwise get the first one's attributes.
            boolean isStub = requireNonNullElse(
                    rule.stub(), !mapping.namesOf(type.name(), model).getFirst().equals(name));
            blueprint.nodes.add(new NodePlan(type, slots(type, rule.fields(), isStub)));
            blueprint.required.addAll(rule.fields().values());
            if (mapping.nodes() != null) {
                type.key().forEach(part -> blueprint.required.add(rule.fields().getOrDefault(part, part)));
            }
        });
        List<String> names = List.copyOf(mapping.nodesIn(model).keySet());
        for (Mapping.EdgeRule rule : mapping.edges() == null ? implied(model, mapping) : mapping.edges()) {
            EdgeType type = model.edge(rule.type()).orElseThrow();
            blueprint.edges.add(new EdgePlan(
                    type,
                    names.indexOf(mapping.end(rule.from(), type.from(), model).orElseThrow()),
                    names.indexOf(mapping.end(rule.to(), type.to(), model).orElseThrow()),
                    slots(type, rule.fields(), false)));
            blueprint.required.addAll(rule.fields().values());
        }
        return blueprint;
    }

    /** Every field that is read, if the record has it. */
    public Set<String> fields() {
        return Stream.concat(nodes.stream().map(NodePlan::slots), edges.stream().map(EdgePlan::slots))
                .flatMap(List::stream)
                .map(Slot::field)
                .collect(Collectors.toSet());
    }

    private static List<Mapping.EdgeRule> implied(GraphModel model, Mapping mapping) {
        return model.edges().stream()
                .flatMap(edge -> mapping.namesOf(edge.from(), model).stream()
                        .flatMap(from -> mapping.namesOf(edge.to(), model).stream()
                                .filter(to -> !to.equals(from))
                                .map(to -> new Mapping.EdgeRule(edge.name(), from, to, Map.of()))))
                .toList();
    }

    private static List<Slot> slots(EntityType type, Map<String, String> fields, boolean isStub) {
        return type.dataTypes().entrySet().stream()
                .filter(each -> !isStub || type.key().contains(each.getKey()) || fields.containsKey(each.getKey()))
                .map(each ->
                        new Slot(each.getKey(), each.getValue(), fields.getOrDefault(each.getKey(), each.getKey())))
                .toList();
    }
}
