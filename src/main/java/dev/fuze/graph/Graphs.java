package dev.fuze.graph;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.Problems;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One {@link Graph} for each set of credentials. Ask for it at each use: one that goes unused is closed. */
public final class Graphs implements AutoCloseable {

    private final Settings settings;
    private final Map<PolicyId, List<Credentials>> named = new ConcurrentHashMap<>();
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
                        settings.find("fuze.neo4j.database").orElse(null)))
                .map(Graphs::checked);
    }

    private static Credentials checked(Credentials credentials) {
        try {
            Problems.validate(credentials);
            return credentials;
        } catch (InvalidDocumentException e) {
            throw new Failure.Outage("the setting fuze.neo4j." + e.getMessage());
        }
    }

    /** Null stands for the default database. */
    public Graph of(@Nullable Credentials credentials) {
        return graphs.get(credentials == null ? requireDefault() : credentials);
    }

    /** Notes the databases that a saved policy names, in place of those that it named before. */
    public void name(PolicyId policy, List<Credentials> databases) {
        named.compute(policy, (_, _) -> databases.isEmpty() ? null : databases);
    }

    /** Those that a policy or setting names, and that are therefore worth waiting for. */
    public Stream<Credentials> named() {
        return Stream.concat(
                defaultCredentials(settings).stream(), named.values().stream().flatMap(List::stream));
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
