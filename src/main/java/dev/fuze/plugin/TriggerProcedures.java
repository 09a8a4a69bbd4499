package dev.fuze.plugin;

import dev.fuze.plugin.Triggers.Installed;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.procedure.Admin;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Managing triggers from Cypher. */
@SuppressWarnings("NullAway.Init")
public final class TriggerProcedures {

    /** A trigger as it is, or as it was if it is no longer {@code installed}. */
    public record Row(
            String name,
            @Nullable String query,
            @Nullable Map<String, Object> selector,
            @Nullable Map<String, Object> config,
            boolean installed,
            boolean paused) {}

    @Context
    public GraphDatabaseService database;

    @Admin
    @Procedure(name = "fuze.trigger.add", mode = Mode.WRITE)
    @Description("Checks and installs a trigger, in place of any other of that name.")
    public Stream<Row> add(
            @Name("name") @Nullable String name,
            @Name("statement") @Nullable String statement,
            @Name("selector") @Nullable Map<String, Object> selector,
            @Name(value = "config", defaultValue = "{}") @Nullable Map<String, Object> config) {
        Capture capture = Attachment.captureOf(database);
        capture.requireStandalone();
        if (name == null || name.isBlank() || statement == null) {
            throw new IllegalArgumentException("A trigger needs a name and a statement");
        }
        Trigger trigger = new Trigger(name, statement, stored(selector), stored(config), false);
        List<Installed> versions = triggers().add(StatementCheck.check(capture.database(), trigger));
        return IntStream.range(0, versions.size()).mapToObj(i -> row(versions.get(i), i == versions.size() - 1));
    }

    @Admin
    @Procedure(name = "fuze.trigger.remove", mode = Mode.WRITE)
    @Description("Removes a trigger. What it has already captured is still delivered.")
    public Stream<Row> remove(@Name("name") String name) {
        return Stream.of(triggers()
                .remove(name)
                .map(removed -> row(removed, false))
                .orElse(new Row(name, null, null, null, false, false)));
    }

    @Admin
    @Procedure(name = "fuze.trigger.removeAll", mode = Mode.WRITE)
    @Description("Removes all triggers.")
    public Stream<Row> removeAll() {
        return triggers().removeAll().stream().map(removed -> row(removed, false));
    }

    @Admin
    @Procedure(name = "fuze.trigger.pause", mode = Mode.WRITE)
    @Description("Keeps a trigger from firing until it is resumed.")
    public Stream<Row> pause(@Name("name") String name) {
        return Stream.of(row(triggers().setPaused(name, true), true));
    }

    @Admin
    @Procedure(name = "fuze.trigger.resume", mode = Mode.WRITE)
    @Description("Lets a paused trigger fire again.")
    public Stream<Row> resume(@Name("name") String name) {
        return Stream.of(row(triggers().setPaused(name, false), true));
    }

    @Admin
    @Procedure(name = "fuze.trigger.list", mode = Mode.READ)
    @Description("Lists the triggers in the order in which they run.")
    public Stream<Row> list() {
        return triggers().list().stream().map(installed -> row(installed, true));
    }

    private Triggers triggers() {
        return Attachment.captureOf(database).triggers();
    }

    private static Map<String, Object> stored(@Nullable Map<String, Object> map) {
        return map == null ? Map.of() : GraphValues.fromNeo4j(map);
    }

    private static Row row(Installed entry, boolean installed) {
        Trigger trigger = entry.trigger();
        return new Row(
                trigger.name(),
                trigger.statement(),
                trigger.selector(),
                GraphValues.toNeo4j(trigger.config().given()),
                installed,
                entry.paused());
    }
}
