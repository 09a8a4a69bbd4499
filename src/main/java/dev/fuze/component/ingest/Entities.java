package dev.fuze.component.ingest;

import dev.fuze.policy.ingest.GraphModel.EdgeType;
import dev.fuze.policy.ingest.GraphModel.EntityType;
import dev.fuze.policy.ingest.GraphModel.NodeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Nodes and edges of a graph model. Their attributes include the key's, and have no nulls. */
record Entities(List<Node> nodes, List<Edge> edges) {

    /** A node or an edge. */
    sealed interface Entity {

        EntityType type();

        Map<String, Object> attributes();

        default List<Object> key() {
            List<String> names = type().key();
            var key = new ArrayList<Object>(names.size());
            names.forEach(name -> key.add(attributes().get(name)));
            return key;
        }
    }

    record Node(NodeType type, Map<String, Object> attributes) implements Entity {}

    record Edge(EdgeType type, Map<String, Object> attributes, Node from, Node to) implements Entity {}
}
