package dev.fuze.plugin;

import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Admin;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;
import org.neo4j.procedure.TerminationGuard;

/** What Fuze's relay calls. */
@SuppressWarnings("NullAway.Init")
public final class OutboxProcedures {

    private static final long PROTOCOL = 1;
    private static final UUID RUN = UUID.randomUUID();

    /** A message; or, with an {@code error} and no destination, the txData that a trigger failed on. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Row(
            long sequence,
            String id,
            @Nullable String connection,
            @Nullable Map<String, Object> configuration,
            byte[] body,
            @Nullable String error,
            @Nullable String trigger,
            @Nullable String owner) {}

    /** The number of entries, and the age of the oldest. */
    public record Backlog(long size, long oldestMillis) {}

    /** The plugin's version, that of these procedures, the database's id, and an id of this run of it. */
    public record Info(String version, long protocol, String origin, String instance) {}

    @Context
    public GraphDatabaseService database;

    @Context
    public Transaction transaction;

    @Context
    public TerminationGuard termination;

    @Admin
    @Procedure(name = "fuze.outbox.read", mode = Mode.READ)
    @Description("Returns the messages above a sequence in commit order, and waits for one if there is none.")
    public Stream<Row> read(
            @Name("after") long after,
            @Name("maxCount") long maxCount,
            @Name("maxBytes") long maxBytes,
            @Name("waitMillis") long waitMillis,
            @Name(value = "feed", defaultValue = "") String feed)
            throws InterruptedException {
        OutboxReader reader =
                new OutboxReader(Attachment.captureOf(database), feed, transaction, termination, maxCount, maxBytes);
        return reader.read(after, waitMillis).stream();
    }

    @Admin
    @Procedure(name = "fuze.outbox.acknowledge", mode = Mode.WRITE)
    @Description("Removes the outbox's entries up to and including a sequence.")
    public void acknowledge(@Name("upTo") long upTo, @Name(value = "feed", defaultValue = "") String feed) {
        Capture capture = Attachment.captureOf(database);
        capture.outbox(feed).acknowledge(upTo);
        capture.journals().compact();
    }

    @Procedure(name = "fuze.outbox.status", mode = Mode.READ)
    @Description("Returns the number of entries in the outbox and the age of the oldest.")
    public Stream<Backlog> status(@Name(value = "feed", defaultValue = "") String feed) {
        Outbox outbox = Attachment.captureOf(database).outbox(feed);
        return Stream.of(new Backlog(outbox.ledger().size(), outbox.oldestMillis(transaction)));
    }

    @Procedure(name = "fuze.info", mode = Mode.READ)
    @Description("Returns the versions of the Fuze plugin and its protocol, and a stable id of this database.")
    public Stream<Info> info() {
        String origin = Attachment.captureOf(database).origin();
        return Stream.of(
                new Info(getClass().getPackage().getImplementationVersion(), PROTOCOL, origin, origin + "/" + RUN));
    }
}
