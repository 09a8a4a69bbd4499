package dev.fuze.plugin;

import org.neo4j.dbms.systemgraph.TopologyGraphDbmsModel.HostedOnMode;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.logging.Log;

/** The plugin's parts for one database. */
record Capture(
        GraphDatabaseAPI database,
        Triggers triggers,
        Outbox outbox,
        Feeds feeds,
        TriggerRunner runner,
        Bystanders bystanders) {

    static Capture load(GraphDatabaseAPI database, Log log) {
        Bystanders bystanders = new Bystanders(database);
        Housekeeping housekeeping = new Housekeeping(database, bystanders);
        return new Capture(
                database,
                new Triggers(new Register(database, housekeeping, OwnNodes.TRIGGERS, Outbox.MAIN)),
                new Outbox(database, housekeeping, Outbox.MAIN),
                new Feeds(database, housekeeping),
                new TriggerRunner(database, log),
                bystanders);
    }

    Outbox outbox(String feed) {
        return feed.equals(Outbox.MAIN) ? outbox : feeds.of(feed);
    }

    /** Sequence numbers and the outbox's order live in one server's memory, which a new leader would not have. */
    void requireStandalone() {
        if (database.mode() != HostedOnMode.SINGLE) {
            throw new IllegalStateException("Fuze captures changes only on a standalone server, and database "
                    + database.databaseName() + " is part of a cluster");
        }
    }
}
