package dev.fuze.plugin;

import dev.fuze.change.replica.Note;
import dev.fuze.change.replica.Shipment;
import dev.fuze.plugin.Journals.Noted;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.procedure.Admin;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** What Fuze calls on a database that it replicates to. A link is the name of the policy that delivers the messages. */
@SuppressWarnings("NullAway.Init")
public final class ReplicaProcedures {
    /** Why a link is, or was, held up. */
    public record Cause(String cause) {}

    /** One trigger of one origin: the last sequence applied, the messages that wait here, and why if they are stuck. */
    public record Progress(
            String chain,
            long position,
            long held,
            @Nullable String problem) {}

    /** A {@link Note}. */
    public record Remark(
            long time,
            String origin,
            String kind,
            String entity,
            @Nullable String field,
            @Nullable String kept,
            @Nullable String discarded) {}

    @Context
    public GraphDatabaseService database;

    @Admin
    @Procedure(name = "fuze.replica.apply", mode = Mode.WRITE)
    @Description("Applies replication messages in transactions of its own, and yields a cause if the link must pause.")
    public Stream<Cause> apply(@Name("link") String link, @Name("messages") byte[] messages) {
        Capture capture = capture();
        capture.requireStandalone();
        Optional<String> pause = capture.applier().receive(capture, link, Shipment.decode(messages));
        capture.tidy();
        return pause.stream().map(Cause::new);
    }

    @Admin
    @Procedure(name = "fuze.replica.skip", mode = Mode.WRITE)
    @Description("Gives up on the missing messages, or the transaction, that a link is stuck at.")
    public Stream<Cause> skip(@Name("link") String link) {
        return capture().applier().skip(capture(), link).stream().map(Cause::new);
    }

    @Admin
    @Procedure(name = "fuze.replica.status", mode = Mode.READ)
    @Description("Returns how far a link has come with each trigger of each origin.")
    public Stream<Progress> status(@Name("link") String link) {
        return capture().applier().chains().stream()
                .flatMap(chain -> Stream.of(chain.state())
                        .filter(state -> state.link().equals(link))
                        .map(state -> new Progress(chain.name, state.position(), state.held(), state.problem())));
    }

    @Admin
    @Procedure(name = "fuze.replica.conflicts", mode = Mode.READ)
    @Description("Returns a link's latest conflicts, oldest first.")
    public Stream<Remark> conflicts(@Name("link") String link) {
        return remarks(capture().journals().conflicts, link);
    }

    @Admin
    @Procedure(name = "fuze.replica.unmatched", mode = Mode.READ)
    @Description("Returns the latest entities that a link could not match, oldest first.")
    public Stream<Remark> unmatched(@Name("link") String link) {
        return remarks(capture().journals().unmatched, link);
    }

    @Admin
    @Procedure(name = "fuze.replica.clear", mode = Mode.WRITE)
    @Description("Forgets a link's conflicts and unmatched entities.")
    public void clear(@Name("link") String link) {
        capture().journals().conflicts.removeIf(noted -> noted.link().equals(link));
        capture().journals().unmatched.removeIf(noted -> noted.link().equals(link));
    }

    private Capture capture() {
        return Attachment.captureOf(database);
    }

    private static Stream<Remark> remarks(Journal<Noted> journal, String link) {
        return journal.all().stream().filter(noted -> noted.link().equals(link)).map(noted -> {
            Note note = noted.note();
            return new Remark(
                    noted.time(),
                    noted.origin(),
                    note.kind().name(),
                    note.entity(),
                    note.field(),
                    note.kept(),
                    note.discarded());
        });
    }
}
