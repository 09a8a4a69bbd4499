package dev.fuze.component.ingest;

import dev.fuze.component.ingest.Entities.Edge;
import dev.fuze.component.ingest.Entities.Node;
import dev.fuze.message.Failure;
import dev.fuze.policy.ingest.Blueprint;
import dev.fuze.policy.ingest.Blueprint.Slot;
import dev.fuze.policy.ingest.GraphModel.EntityType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a record's entities. A node without its key is left out, and so are its edges. */
record RecordMapper(Blueprint blueprint) {

    Entities map(@Nullable Object record) {
        if (!(record instanceof Map<?, ?> fields)) {
            throw new Failure.BadData("Fuze.WrongType", "a graph model needs each record to be a JSON object");
        }
        var byIndex = new ArrayList<Optional<Node>>(blueprint.nodes().size());
        var entities = new Entities(new ArrayList<>(), new ArrayList<>());
        for (var plan : blueprint.nodes()) {
            byIndex.add(attributes(plan.type(), plan.slots(), fields).map(found -> new Node(plan.type(), found)));
            byIndex.getLast().ifPresent(entities.nodes()::add);
        }
        for (var plan : blueprint.edges()) {
            Optional<Node> from = byIndex.get(plan.from());
            Optional<Node> to = byIndex.get(plan.to());
            if (from.isPresent() && to.isPresent()) {
                attributes(plan.type(), plan.slots(), fields)
                        .ifPresent(found -> entities.edges().add(new Edge(plan.type(), found, from.get(), to.get())));
            }
        }
        return entities;
    }

    /** The key's slots come first. A part of a key may be empty text, but not all of it. */
    private static Optional<Map<String, Object>> attributes(EntityType type, List<Slot> slots, Map<?, ?> fields) {
        int keySize = type.key().size();
        boolean hasKey = keySize == 0;
        Map<String, Object> attributes = HashMap.newHashMap(slots.size());
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            Object value = AttributeValues.of(field(fields, slot.field()), slot);
            if (value != null) {
                attributes.put(slot.attribute(), value);
                hasKey |= i < keySize && !value.equals("");
            } else if (i < keySize) {
                return Optional.empty();
            }
        }
        return hasKey ? Optional.of(attributes) : Optional.empty();
    }

    /** Where no field has the whole name, a dot leads into a nested object. */
    private static @Nullable Object field(Map<?, ?> fields, String name) {
        Object value = fields.get(name);
        int dot = value == null ? name.indexOf('.') : -1;
        return dot > 0 && fields.get(name.substring(0, dot)) instanceof Map<?, ?> nested
                ? field(nested, name.substring(dot + 1))
                : value;
    }
}
