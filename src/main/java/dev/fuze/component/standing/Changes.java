package dev.fuze.component.standing;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.component.LanesEndpoint;
import dev.fuze.cypher.StandingPattern;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import dev.fuze.policy.Documents;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.Trigger;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages that tell a standing query where to look: ids of entities that changed. Their order does not matter. */
public final class Changes {

    /** The lane of the backlog in which they wait. */
    public static final String LANE = LanesEndpoint.CHANGES;

    /** The lane of a pass over the stored data, which so holds up no live change. */
    public static final String PROPAGATION_LANE = LANE + " to propagate";

    private static final int FORMAT = 1;

    /** @param everything asks for a pass over the stored data */
    private record Message(
            int format,
            @Nullable List<Long> nodes,
            @Nullable List<Long> relationships,
            @Nullable List<Long> deletedNodes,
            @Nullable List<Long> deletedRelationships,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean everything) {}

    private final Set<Long> deleted = new LinkedHashSet<>();
    private final Set<Long> others = new LinkedHashSet<>();
    private boolean everything;

    /** The trigger that sends a pattern's changes to its policy, by way of the outbox. */
    public static Trigger trigger(PolicyId policy, StandingPattern pattern) {
        String statement = """
                WITH %s AS nodes, %s AS links WHERE size(nodes) + size(links) > 0
                CALL apoc.broker.send('%s', {format: %d,
                  nodes: [it IN nodes WHERE it.effect <> 'DELETED' | it.id],
                  relationships: [it IN links WHERE it.effect <> 'DELETED' | it.id],
                  deletedNodes: [it IN nodes WHERE it.effect = 'DELETED' | it.id],
                  deletedRelationships: [it IN links WHERE it.effect = 'DELETED' | it.id]}, {queueName: %s})
                YIELD connectionName RETURN 1""".formatted(
                        pattern.relevantNodes(),
                        pattern.relevantRelationships(),
                        LanesEndpoint.TO_POLICY,
                        FORMAT,
                        StandingPattern.literal(policy.toString()));
        return new Trigger("standing query " + policy, statement, "after", null, null, null, null, null);
    }

    /** The message that starts a pass over the stored data. */
    public static Batch ofEverything() {
        return new Batch(List.of(envelope(new Message(FORMAT, null, null, null, null, true))), PROPAGATION_LANE);
    }

    static Envelope of(List<Long> entities) {
        return envelope(
                new Message(FORMAT, Entity.nodeIds(entities), Entity.relationshipIds(entities), null, null, false));
    }

    /** A message that is not one of these is {@link Failure.BadData}. */
    void add(Envelope envelope) {
        Message message = read(envelope);
        if (message.format() > FORMAT) {
            throw new Failure.Outage("a change has format " + message.format() + ", which needs a newer Fuze");
        }
        add(deleted, message.deletedNodes(), Entity::node);
        add(deleted, message.deletedRelationships(), Entity::relationship);
        add(others, message.nodes(), Entity::node);
        add(others, message.relationships(), Entity::relationship);
        everything |= message.everything();
    }

    /** Each {@link Entity} once. Deleted ones are first, since a new entity may have taken over the id. */
    List<Long> entities() {
        return Stream.concat(deleted.stream(), others.stream()).distinct().toList();
    }

    boolean wasDeleted(long entity) {
        return deleted.contains(entity);
    }

    boolean wasWritten(long entity) {
        return others.contains(entity);
    }

    boolean asksForEverything() {
        return everything;
    }

    private static void add(Set<Long> entities, @Nullable List<Long> ids, UnaryOperator<Long> toEntity) {
        if (ids != null) {
            ids.stream().filter(Objects::nonNull).map(toEntity).forEach(entities::add);
        }
    }

    private static Message read(Envelope envelope) {
        try {
            return Json.MAPPER.treeToValue(
                    Documents.parse(requireNonNullElse(envelope.body(), new byte[0])), Message.class);
        } catch (IOException | InvalidDocumentException _) {
            throw new Failure.BadData(
                    "Fuze.NotAChange", "a change is an object with lists of ids, such as {\"nodes\": [7]}");
        }
    }

    private static Envelope envelope(Message message) {
        byte[] body = Json.bytes(message);
        return Envelope.of(Ids.ofContent(body), body, LANE);
    }
}
