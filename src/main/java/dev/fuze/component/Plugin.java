package dev.fuze.component;

import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fuze's plugin in one database. */
public final class Plugin {

    public static final String HOW_TO_INSTALL =
            "copy fuze-neo4j-plugin.jar into its plugins folder and restart it (see docs/plugin.md)";

    /** In place of a feed's name, the outbox that the relay reads. */
    public static final String MAIN_OUTBOX = "";

    private static final long PROTOCOL = 1;

    /** The outbox's entries, and the age of the oldest. */
    public record Outbox(long size, long oldestMillis) {}

    private Plugin() {}

    /** Names this run of the database, however it is addressed. Empty if it has no plugin. */
    public static Optional<String> instance(Graph graph) {
        return info(graph).map(info -> info.get("instance").asString());
    }

    /** Empty if the database has no plugin. */
    public static Optional<String> version(Graph graph) {
        return info(graph).map(info -> info.get("version").asString());
    }

    private static Optional<org.neo4j.driver.Record> info(Graph graph) {
        return call(graph, "CALL fuze.info()", Map.of()).map(info -> {
            if (info.get("protocol").asLong() != PROTOCOL) {
                throw new Failure.Outage(
                        graph + " has the plugin of Fuze " + info.get("version").asString() + "; " + HOW_TO_INSTALL);
            }
            return info;
        });
    }

    public static Outbox outbox(Graph graph, String feed) {
        return call(graph, "CALL fuze.outbox.status($feed)", Map.of("feed", feed))
                .map(status -> new Outbox(
                        status.get("size").asLong(), status.get("oldestMillis").asLong()))
                .orElse(new Outbox(0, 0));
    }

    /** Runs a statement that needs the plugin. Its absence is an outage that says how to end it. */
    public static List<org.neo4j.driver.Record> require(Graph graph, String statement, Map<String, Object> parameters) {
        try {
            return graph.query(statement, parameters);
        } catch (Failure.BadData e) {
            if (instance(graph).isEmpty()) {
                throw new Failure.Outage(graph + " has no Fuze plugin; " + HOW_TO_INSTALL);
            }
            throw e;
        }
    }

    private static Optional<org.neo4j.driver.Record> call(Graph graph, String procedure, Map<String, ?> parameters) {
        try {
            return graph.query(procedure, parameters).stream().findFirst();
        } catch (Failure.BadData e) {
            if (e.code().endsWith(".ProcedureNotFound")) {
                return Optional.empty();
            }
            throw new Failure.Outage(graph.toString(), e);
        }
    }
}
