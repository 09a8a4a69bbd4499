package dev.fuze.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a Neo4j database.
 *
 * @param database by default, the user's home database
 */
public record Credentials(
        String uri,
        @Nullable String username,
        @Nullable String password,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String database)
        implements Checked {

    private static final String OLD_ROUTING = "bolt+routing:";
    private static final List<String> SCHEMES = List.of("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc");

    public Credentials {
        password = password == null || password.isEmpty() ? null : password;
        database = database == null || database.isBlank() ? null : database;
    }

    /** The URI as today's drivers spell it. */
    public URI driverUri() {
        String given = uri.strip();
        return URI.create(given.startsWith(OLD_ROUTING) ? "neo4j:" + given.substring(OLD_ROUTING.length()) : given);
    }

    @Override
    public void check(Problems problems) {
        try {
            URI parsed = driverUri();
            if (uri.contains("@")) {
                problems.add("uri", "must not hold a user or password; give them in their own fields");
            } else if (parsed.getHost() == null
                    || parsed.getPort() > 65_535
                    || !SCHEMES.contains(String.valueOf(parsed.getScheme()))) {
                problems.add(
                        "uri",
                        "must be like bolt://host:7687, with one of the schemes " + SCHEMES + " or bolt+routing");
            } else if (parsed.getQuery() != null && parsed.getScheme().startsWith("bolt")) {
                problems.add("uri", "can have a routing context after ? only with a neo4j scheme");
            }
        } catch (IllegalArgumentException _) {
            problems.add("uri", "is not a URI such as bolt://host:7687");
        }
        problems.unless(password == null || username != null, "username", "is required with a password");
    }

    /** Never shows the password. */
    @Override
    public String toString() {
        return database == null ? uri : uri + " (" + database + ")";
    }
}
