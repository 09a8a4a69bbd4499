package dev.fuze.plugin;

import org.neo4j.kernel.extension.ExtensionFactory;
import org.neo4j.kernel.extension.ExtensionType;
import org.neo4j.kernel.extension.context.ExtensionContext;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.kernel.internal.event.GlobalTransactionEventListeners;
import org.neo4j.kernel.lifecycle.Lifecycle;
import org.neo4j.kernel.lifecycle.LifecycleAdapter;
import org.neo4j.logging.internal.LogService;

/** Neo4j's way in: attaches the plugin to each user database before that accepts a transaction. */
public final class FuzeExtension extends ExtensionFactory<FuzeExtension.Dependencies> {

    /** What Neo4j injects. */
    public interface Dependencies {
        GraphDatabaseAPI database();

        GlobalTransactionEventListeners listeners();

        LogService logs();
    }

    public FuzeExtension() {
        super(ExtensionType.DATABASE, "fuze");
    }

    @Override
    public Lifecycle newInstance(ExtensionContext context, Dependencies dependencies) {
        GraphDatabaseAPI database = dependencies.database();
        if (database.databaseId().isSystemDatabase()) {
            return new LifecycleAdapter();
        }
        return new Attachment(
                database, dependencies.listeners(), dependencies.logs().getUserLog(FuzeExtension.class));
    }
}
