package dev.fuze.policy.ingest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.policy.Checked;
import dev.fuze.policy.Problems;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** GraphBuilder's model: the types of nodes and edges, with their keys and attributes. */
public record GraphModel(List<NodeType> nodes, List<EdgeType> edges) implements Checked {

    /** What an attribute holds. */
    public enum DataType {
        STRING,
        INTEGER,
        LONG,
        DOUBLE,
        BOOLEAN,
        DATE;

        /** As GraphBuilder spells it. */
        @Override
        public String toString() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    /** As in GraphBuilder, an absent or unknown type means String. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Attribute(String name, @Nullable String type) {

        DataType dataType() {
            return switch (requireNonNullElse(type, "").toLowerCase(Locale.ROOT)) {
                case "integer", "int" -> DataType.INTEGER;
                case "long" -> DataType.LONG;
                case "double", "number" -> DataType.DOUBLE;
                case "boolean", "bool" -> DataType.BOOLEAN;
                case "date" -> DataType.DATE;
                default -> DataType.STRING;
            };
        }
    }

    /** What nodes and edges have in common. */
    public sealed interface EntityType extends Checked {

        String name();

        List<String> key();

        List<Attribute> attributes();

        /** Every attribute, the key's first. */
        default SequencedMap<String, DataType> dataTypes() {
            var types = new LinkedHashMap<String, DataType>();
            key().forEach(part -> types.put(part, DataType.STRING));
            attributes().forEach(attribute -> types.put(attribute.name(), attribute.dataType()));
            return types;
        }

        @Override
        default void check(Problems problems) {
            problems.unless(isUsable(name()), "name", "must not be empty, or start with _Fuze");
            problems.unless(
                    dataTypes().keySet().stream().allMatch(GraphModel::isUsable),
                    "attributes",
                    "must not have a name that is empty, or starts with _fuze");
            requireDistinct(problems, "key", key().stream());
            requireDistinct(problems, "attributes", attributes().stream().map(Attribute::name));
        }
    }

    /** A label. */
    public record NodeType(String name, List<String> key, List<Attribute> attributes) implements EntityType {

        public NodeType {
            attributes = requireNonNullElse(attributes, List.of());
        }
    }

    /** A relationship type. An edge is identified by its ends and its key, if it has one. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record EdgeType(
            String name,
            String from,
            String to,
            List<String> key,
            List<Attribute> attributes,
            @Nullable String direction)
            implements EntityType {

        public static final int DIRECTED = 1;

        private static final List<String> DIRECTIONS =
                List.of("nondirectional", "directional", "bidirectional", "0", "1", "2");

        public EdgeType {
            key = requireNonNullElse(key, List.of());
            attributes = requireNonNullElse(attributes, List.of());
        }

        /** GraphBuilder's number for the direction, or -1 if it is none of them. */
        public int directionCode() {
            return direction == null ? DIRECTED : DIRECTIONS.indexOf(direction.toLowerCase(Locale.ROOT)) % 3;
        }
    }

    public Optional<NodeType> node(String name) {
        return nodes.stream().filter(node -> node.name().equals(name)).findFirst();
    }

    public Optional<EdgeType> edge(String name) {
        return edges.stream().filter(edge -> edge.name().equals(name)).findFirst();
    }

    @Override
    public void check(Problems problems) {
        problems.unless(!nodes.isEmpty(), "nodes", "needs at least one node");
        requireDistinct(problems, "nodes", nodes.stream().map(NodeType::name));
        requireDistinct(problems, "edges", edges.stream().map(EdgeType::name));
        for (int i = 0; i < nodes.size(); i++) {
            problems.unless(!nodes.get(i).key().isEmpty(), "nodes[" + i + "].key", "needs at least one attribute");
        }
        for (int i = 0; i < edges.size(); i++) {
            EdgeType edge = edges.get(i);
            Problems here = problems.at("edges[" + i + "]");
            here.unless(node(edge.from()).isPresent(), "from", edge.from() + " is not a node of the model");
            here.unless(node(edge.to()).isPresent(), "to", edge.to() + " is not a node of the model");
            here.unless(edge.directionCode() >= 0, "direction", "must be nondirectional, directional or bidirectional");
        }
    }

    private static boolean isUsable(String name) {
        return !name.isBlank() && !name.toLowerCase(Locale.ROOT).startsWith("_fuze");
    }

    private static void requireDistinct(Problems problems, String field, Stream<String> names) {
        var seen = new HashSet<String>();
        names.forEach(name -> problems.unless(seen.add(name), field, "has " + name + " twice"));
    }
}
