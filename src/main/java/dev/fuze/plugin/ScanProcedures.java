package dev.fuze.plugin;

import dev.fuze.change.replica.Block;
import dev.fuze.change.replica.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Admin;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Going through a whole graph, a page of internal ids at a time: to copy it, or to compare it with another. */
@SuppressWarnings("NullAway.Init")
public final class ScanProcedures {
    private static final int PAGE = 1000;

    /** The id to go on from, and the number of entities sent. */
    public record Copied(long next, long count) {}

    /** The id to go on from, and the selected entities. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Described(long next, long count, byte[] entities) {}

    /** A {@link Comparison.Difference}. */
    public record Differs(
            String kind,
            String entity,
            @Nullable String field,
            @Nullable String theirs,
            @Nullable String ours) {}

    private record Page(List<Entity> entities, long next) {}

    @Context
    public GraphDatabaseService database;

    /** It never waits for a lock, so it cannot be the reason that a user's transaction is chosen to end a deadlock. */
    @Admin
    @Procedure(name = "fuze.replica.copy", mode = Mode.WRITE)
    @Description("Sends a page of entities through a replication trigger. It stops at one that is locked.")
    public Stream<Copied> copy(
            @Name("trigger") String name,
            @Name("relationships") boolean relationships,
            @Name("from") long from,
            @Name("last") long last) {
        Capture capture = Attachment.captureOf(database);
        Trigger trigger = capture.triggers().active().inOrder().stream()
                .filter(each -> each.name().equals(name) && each.ships())
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("No replication trigger '" + name + "' is running"));
        List<Copied> copied = new ArrayList<>();
        try (Transaction transaction = Agenda.beginHousekeeping(capture.database())) {
            Page page = page(transaction, relationships, from, last, entity -> tryLock(transaction, entity));
            Dispatch dispatch = new Dispatch(capture, transaction, List.of(trigger));
            boolean committed = false;
            try {
                Agenda.commit(transaction, own -> copied.add(new Copied(page.next(), dispatch.copy(page.entities()))));
                committed = true;
            } finally {
                dispatch.end(committed);
            }
        }
        return copied.stream();
    }

    @Admin
    @Procedure(name = "fuze.replica.describe", mode = Mode.READ)
    @Description("Returns a page of the entities that a trigger with this config would select.")
    public Stream<Described> describe(
            @Name("config") Map<String, Object> config,
            @Name("relationships") boolean relationships,
            @Name("from") long from,
            @Name("last") long last) {
        GraphDatabaseService own = Attachment.captureOf(database).database();
        try (Transaction transaction = own.beginTx()) {
            StoredGraph graph = new StoredGraph(own, transaction, false);
            Page page = page(transaction, relationships, from, last, entity -> true);
            Block block = comparison(graph, config)
                    .describe(page.entities().stream().map(graph::item).toList());
            return Stream.of(new Described(page.next(), block.edits().size(), block.encode()));
        }
    }

    @Admin
    @Procedure(name = "fuze.replica.differences", mode = Mode.WRITE)
    @Description("Returns where this database differs from another's description. It creates missing key indexes.")
    public Stream<Differs> differences(@Name("config") Map<String, Object> config, @Name("entities") byte[] entities) {
        GraphDatabaseService own = Attachment.captureOf(database).database();
        Block block = Block.decode(entities);
        KeyIndexes.ensure(own, block.indexes());
        try (Transaction transaction = own.beginTx()) {
            return comparison(new StoredGraph(own, transaction, false), config).differences(block).stream()
                    .map(each ->
                            new Differs(each.kind().name(), each.entity(), each.field(), each.theirs(), each.ours()));
        }
    }

    private static Comparison comparison(StoredGraph graph, Map<String, Object> config) {
        return new Comparison(
                graph, TriggerConfig.of(GraphValues.fromNeo4j(config)).outlet());
    }

    private static Page page(
            Transaction transaction, boolean relationships, long from, long last, Predicate<Entity> claim) {
        List<Entity> entities = new ArrayList<>();
        long id = from;
        for (; id <= last && entities.size() < PAGE; id++) {
            try {
                Entity entity = Kernel.entity(transaction, relationships, id);
                if (Kernel.exists(transaction, relationships, id) && !OwnNodes.isHidden(entity)) {
                    if (!claim.test(entity)) {
                        break;
                    } else if (Kernel.exists(transaction, relationships, id)) {
                        entities.add(entity);
                    }
                }
            } catch (NotFoundException e) {
                // Deleted just now, which its trigger reports.
            }
        }
        return new Page(entities, id);
    }

    private static boolean tryLock(Transaction transaction, Entity entity) {
        return entity instanceof Relationship link
                ? Kernel.tryLockRelationship(transaction, Kernel.id(link))
                        && tryLock(transaction, link.getStartNode())
                        && tryLock(transaction, link.getEndNode())
                : Kernel.tryLock(transaction, Kernel.id(entity));
    }
}
