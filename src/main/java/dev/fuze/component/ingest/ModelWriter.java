package dev.fuze.component.ingest;

import dev.fuze.cypher.Paths;
import dev.fuze.graph.Graph;
import dev.fuze.policy.ingest.Blueprint;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;

/** Upserts the entities that a graph model makes of each record. */
final class ModelWriter implements RecordWriter<Entities> {

    private final Blueprint blueprint;
    private final RecordMapper mapper;

    ModelWriter(Blueprint blueprint) {
        this.blueprint = blueprint;
        this.mapper = new RecordMapper(blueprint);
    }

    @Override
    public boolean prepare(Graph graph) {
        var schema = new Schema(graph);
        schema.requireMarks();
        boolean allUnique = true;
        for (Blueprint.NodePlan node : blueprint.nodes()) {
            allUnique &= schema.requireKey(node.type().name(), node.type().key());
        }
        return allUnique;
    }

    @Override
    public Paths reads() {
        return Paths.WHOLE;
    }

    @Override
    public Entities plan(@Nullable Object record) {
        return mapper.map(record);
    }

    @Override
    public boolean mayShareCommit() {
        return true;
    }

    @Override
    public Map<String, Long> write(Transaction transaction, List<Entities> records) {
        var upsert = new Upsert();
        records.forEach(upsert::add);
        upsert.run(transaction);
        long keyless =
                records.stream().filter(record -> record.nodes().isEmpty()).count();
        return keyless == 0 ? Map.of() : Map.of("the key was null or empty: " + keyFields(), keyless);
    }

    private String keyFields() {
        return blueprint.nodes().stream()
                .flatMap(node -> node.slots().stream().limit(node.type().key().size()))
                .map(Blueprint.Slot::field)
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
