package dev.fuze.component.replica;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.change.UidScheme;
import dev.fuze.change.replica.Address;
import dev.fuze.change.replica.Block;
import dev.fuze.change.replica.Edit;
import dev.fuze.change.replica.Edit.Kind;
import dev.fuze.change.replica.Edit.Write;
import dev.fuze.change.replica.Field;
import dev.fuze.change.replica.Payload;
import dev.fuze.change.replica.Ref;
import dev.fuze.change.replica.Shipment;
import dev.fuze.change.replica.StampClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns plain txData, as GraphGrid's fork of APOC sends it, into edits. The fork loses messages, so an entity that is
 * edited or linked is created if it is missing.
 */
final class ForkTxData {
    /** Fuze's own ids are microseconds. Its points, unlike the fork's, have latitude and longitude the right way round. */
    private static final long FIRST_ID_OF_FUZE = 1_000_000_000_000_000L;
    /** What a uid says of an entity never overrules an edit. */
    private static final long IMPLIED = 1;

    private final Map<String, Map<Field, @Nullable Object>> nodes = new LinkedHashMap<>();
    private final Map<String, Map<Field, @Nullable Object>> relationships = new LinkedHashMap<>();
    private final Map<String, JsonNode> endsByUid = new HashMap<>();
    private final Set<String> keyless = new LinkedHashSet<>();
    private final List<Edit> edits = new ArrayList<>();
    private final JsonNode txData;
    private final ForkValues values;
    private final long stamp;

    private ForkTxData(JsonNode txData, long stamp, boolean swapsCoordinates) {
        this.txData = txData;
        this.stamp = stamp;
        this.values = new ForkValues(swapsCoordinates);
    }

    static Shipment read(JsonNode txData, String origin) {
        JsonNode id = txData.path("transactionId");
        if (!id.isIntegralNumber() || !id.canConvertToLong() || id.asLong() < 0) {
            throw Shipments.malformed("the message is not txData: it has no transactionId");
        }
        long now = System.currentTimeMillis();
        long time = txData.path("commitTime").asLong();
        long stamp = StampClock.stampAt(time > 0 ? Math.min(time, now) : now, origin);
        Block block = new ForkTxData(txData, stamp, id.asLong() < FIRST_ID_OF_FUZE).toBlock();
        var payload = new Payload(List.copyOf(block.indexes()), false, block.encode());
        return new Shipment(origin, "txData", id.asLong(), Shipment.UNCHAINED, 0, 1, payload.encode());
    }

    private Block toBlock() {
        gather();
        relationships.keySet().forEach(this::addRelationship);
        nodes.keySet().forEach(uid -> add(uid, null, txData.path("deletedNodes").has(uid)));
        if (edits.isEmpty() && !keyless.isEmpty()) {
            throw Shipments.malformed(
                    "no entity has a usable key: " + keyless.iterator().next());
        }
        edits.sort(Edit.IN_ORDER);
        List<Ref> refs = edits.stream().map(edit -> edit.at().ref()).toList();
        var scheme = new UidScheme(
                refs.stream().map(Ref::key).distinct().toList(),
                refs.stream().map(Ref::group).distinct().toList());
        return new Block(scheme, edits, List.copyOf(keyless));
    }

    private void gather() {
        for (String state : List.of("created", "deleted")) {
            each("/" + state + "Nodes", (uid, _) -> changesOf(nodes, uid));
            each("/" + state + "Relationships", (uid, link) -> {
                changesOf(relationships, uid);
                endsByUid.put(uid, link);
            });
        }
        for (String action : List.of("removed", "assigned")) {
            boolean assigned = action.equals("assigned");
            each(
                    "/" + action + "Labels/byUid",
                    (uid, labels) -> list(labels, uid)
                            .forEach(label ->
                                    changesOf(nodes, uid).put(Field.label(name(label, uid)), assigned ? true : null)));
            each("/" + action + "NodeProperties/byUid", (uid, changes) -> addProperties(nodes, uid, changes, assigned));
            each("/" + action + "RelationshipProperties/byUid", (uid, entry) -> {
                addProperties(relationships, uid, entry.isArray() ? entry : entry.path("propertyChanges"), assigned);
                endsByUid.putIfAbsent(uid, entry);
            });
        }
    }

    private void addProperties(
            Map<String, Map<Field, @Nullable Object>> entities, String uid, JsonNode changes, boolean assigned) {
        for (JsonNode change : list(changes, uid)) {
            changesOf(entities, uid)
                    .put(Field.property(name(change.path("key"), uid)), assigned ? values.read(change, uid) : null);
        }
    }

    private void addRelationship(String uid) {
        JsonNode link = requireNonNull(endsByUid.get(uid));
        boolean deleted = txData.path("deletedRelationships").has(uid);
        if (Uids.parse(uid, true) == null || !link.has("uidOfStartNode")) {
            keyless.add(uid);
            return;
        }
        Address start = end(link.path("uidOfStartNode").asText(), deleted);
        Address end = end(link.path("uidOfEndNode").asText(), deleted);
        if (start == null || end == null) {
            keyless.add(uid);
        } else {
            add(uid, new Address.Ends(start, end), deleted);
        }
    }

    /** A uid is from before the transaction. If that changed it, an earlier stamp leads to the new one. */
    private @Nullable Address end(String uid, boolean ofDeleted) {
        Ref ref = Uids.parse(uid, false);
        if (ref == null || ofDeleted) {
            return ref == null ? null : new Address(ref, stamp);
        }
        Map<Field, @Nullable Object> changes = changesOf(nodes, uid);
        boolean moved = !txData.path("createdNodes").has(uid)
                && (changes.containsKey(Field.property(ref.key())) || changes.containsKey(Field.label(ref.group())));
        return new Address(ref, moved ? stamp - 1 : stamp);
    }

    private void add(String uid, Address.@Nullable Ends ends, boolean deleted) {
        boolean isRelationship = ends != null;
        Ref ref = Uids.parse(uid, isRelationship);
        if (ref == null) {
            keyless.add(uid);
            return;
        }
        var writes = new LinkedHashMap<Field, Write>();
        if (!deleted) {
            // What a `before` trigger wrote is in the uid alone.
            imply(writes, Field.property(ref.key()), ref.value());
            if (!isRelationship && !ref.group().isEmpty()) {
                imply(writes, Field.label(ref.group()), true);
            }
            changesOf(isRelationship ? relationships : nodes, uid)
                    .forEach((field, value) -> writes.put(field, new Write(field, value, stamp, 0)));
        }
        Kind kind = deleted ? Kind.DELETE : Kind.COPY;
        edits.add(new Edit(kind, new Address(ref, stamp), null, ends, stamp, stamp, List.copyOf(writes.values())));
    }

    private static void imply(Map<Field, Write> writes, Field field, Object value) {
        writes.put(field, new Write(field, value, IMPLIED, IMPLIED));
    }

    private void each(String pointer, BiConsumer<String, JsonNode> consumer) {
        JsonNode section = txData.at(pointer);
        if (!section.isObject() && !section.isMissingNode()) {
            throw Shipments.malformed("txData" + pointer.replace('/', '.') + " must be an object");
        }
        section.forEachEntry(consumer);
    }

    private static Map<Field, @Nullable Object> changesOf(
            Map<String, Map<Field, @Nullable Object>> entities, String uid) {
        return entities.computeIfAbsent(uid, _ -> new LinkedHashMap<>());
    }

    private static JsonNode list(JsonNode json, String uid) {
        if (!json.isArray()) {
            throw Shipments.malformed("the changes of " + uid + " must be a list");
        }
        return json;
    }

    private static String name(JsonNode json, String uid) {
        return Uids.requireName(json.isTextual() ? json.asText() : "", uid);
    }
}
