package dev.fuze.component.write;

import dev.fuze.policy.Credentials;
import java.net.URI;
import java.util.Locale;

/** The lanes of a Writer's backlog. */
public final class Lanes {

    /** Starts the lane of each database's requests. */
    public static final String DATABASE = "database ";

    /** Starts the lane of each destination's results, which is its URI. */
    public static final String DESTINATION = "fuze-";

    /** Requests that wait for {@code batchAndExecuteQueuedRequests}. */
    public static final String QUEUED = "queued requests";

    public static final String REPLAYED = "replayed requests";

    private static final int BOLT_PORT = 7687;

    private Lanes() {}

    /** The same for every login to one database, so that its requests keep their order. */
    static String of(Credentials database) {
        URI uri = database.driverUri();
        return DATABASE
                + (uri.getHost() + ":" + (uri.getPort() < 0 ? BOLT_PORT : uri.getPort())
                                + (database.database() == null ? "" : "/" + database.database()))
                        .toLowerCase(Locale.ROOT);
    }

    public static boolean holdsRequests(String lane) {
        return lane.startsWith(DATABASE) || lane.equals(QUEUED) || lane.equals(REPLAYED);
    }
}
