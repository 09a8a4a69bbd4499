package dev.fuze.plugin;

import org.neo4j.dbms.systemgraph.TopologyGraphDbmsModel.HostedOnMode;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.logging.Log;

/**
 * The plugin's parts for one database.
 *
 * @param origin the database's id
 */
record Capture(
        GraphDatabaseAPI database,
        String origin,
        Triggers triggers,
        Outbox outbox,
        Feeds feeds,
        TriggerRunner runner,
        Bystanders bystanders,
        Housekeeping housekeeping,
        Journals journals,
        Applier applier) {

    static Capture load(GraphDatabaseAPI database, Log log) {
        Bystanders bystanders = new Bystanders(database);
        Housekeeping housekeeping = new Housekeeping(database, bystanders);
        String origin = database.databaseId().databaseId().uuid().toString();
        return new Capture(
                database,
                origin,
                new Triggers(new Register(database, housekeeping, OwnNodes.TRIGGERS, Outbox.MAIN)),
                new Outbox(database, housekeeping, Outbox.MAIN),
                new Feeds(database, housekeeping),
                new TriggerRunner(database, log),
                bystanders,
                housekeeping,
                new Journals(database, housekeeping, origin),
                new Applier(database, housekeeping));
    }

    Outbox outbox(String feed) {
        return feed.equals(Outbox.MAIN) ? outbox : feeds.of(feed);
    }

    /** Sequence numbers and the outbox's order live in one server's memory, which a new leader would not have. */
    void requireStandalone() {
        if (database.mode() != HostedOnMode.SINGLE) {
            throw new IllegalStateException("Fuze captures and replicates only on a standalone server, and database "
                    + database.databaseName() + " is part of a cluster");
        }
    }

    /** Keeps the plugin's nodes few. */
    void tidy() {
        journals.compact();
        housekeeping.sweep();
    }
}
