package dev.fuze.graph;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Credentials;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One {@link Graph} for each set of credentials. Ask for it at each use: one that goes unused is closed. */
public final class Graphs implements AutoCloseable {

    private final Settings settings;
    private final LoadingCache<Credentials, Graph> graphs;

    public Graphs(Settings settings) {
        this.settings = settings;
        var timeout = Duration.ofSeconds(settings.number("fuze.neo4j.timeoutSeconds", 60));
        graphs = Caffeine.newBuilder()
                .expireAfterAccess(timeout.plusMinutes(30))
                .<Credentials, Graph>evictionListener(
                        (_, graph, _) -> requireNonNull(graph).close())
                .build(credentials -> new Graph(credentials, timeout));
    }

    /** The database of the {@code fuze.neo4j} settings. */
    public static Optional<Credentials> defaultCredentials(Settings settings) {
        return settings.find("fuze.neo4j.uri")
                .map(uri -> new Credentials(
                        uri,
                        settings.find("fuze.neo4j.username").orElse(null),
                        settings.find("fuze.neo4j.password").orElse(null),
                        settings.find("fuze.neo4j.database").orElse(null)));
    }

    /** Null stands for the default database. */
    public Graph of(@Nullable Credentials credentials) {
        return graphs.get(credentials == null ? requireDefault() : credentials);
    }

    public Credentials requireDefault() {
        return defaultCredentials(settings)
                .orElseThrow(() -> new Failure.Outage("no database is named: give credentials, or set fuze.neo4j.uri"));
    }

    @Override
    public void close() {
        graphs.asMap().values().forEach(Graph::close);
        graphs.invalidateAll();
    }
}
