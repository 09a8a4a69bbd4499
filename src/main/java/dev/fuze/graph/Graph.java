package dev.fuze.graph;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.message.Failure;
import dev.fuze.policy.Credentials;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Bookmark;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.exceptions.AuthenticationException;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.summary.QueryType;

/** One database. Every call has a timeout, is tried once, and fails with a classified {@link Failure}. */
public final class Graph implements AutoCloseable {

    /** What the server says of a statement, without running it. */
    public record Plan(boolean writes, List<String> columns) {}

    /**
     * How a transaction begins.
     *
     * @param bookmarks what the database must have reached first
     * @param timeout applies if it is shorter than the setting's
     */
    public record Options(List<String> bookmarks, @Nullable Duration timeout) {
        public static final Options NONE = new Options(List.of(), null);
    }

    /** What a transaction gave, and the bookmark of its commit. */
    public record Committed<T>(T result, @Nullable String bookmark) {}

    /** Runs a statement with its parameters. */
    @FunctionalInterface
    public interface Runner {
        Result run(String statement, Map<String, Object> parameters);
    }

    private record Refusal(AuthenticationException error, Instant until) {}

    /** Three failed logins lock a user for five seconds, also for those who have the right password. */
    private static final Duration PAUSE_AFTER_WRONG_PASSWORD = Duration.ofSeconds(20);

    private final Credentials credentials;
    private final Driver driver;
    private final TransactionConfig limits;
    private volatile @Nullable ServerVersion version;
    private volatile @Nullable Refusal refusal;

    Graph(Credentials credentials, Duration timeout) {
        this.credentials = credentials;
        this.limits = TransactionConfig.builder().withTimeout(timeout).build();
        String username = credentials.username();
        this.driver = GraphDatabase.driver(
                credentials.driverUri(),
                username == null
                        ? AuthTokens.none()
                        : AuthTokens.basic(username, requireNonNullElse(credentials.password(), "")),
                Config.builder()
                        .withUserAgent("fuze")
                        .withTelemetryDisabled(true)
                        .withConnectionTimeout(3, TimeUnit.SECONDS)
                        .withConnectionAcquisitionTimeout(10, TimeUnit.SECONDS)
                        .withMaxConnectionPoolSize(256)
                        .withFetchSize(10_000)
                        .withEventLoopThreads(Runtime.getRuntime().availableProcessors())
                        .build());
    }

    /** Asked again after an outage, since the server may have been upgraded. */
    public ServerVersion version() {
        ServerVersion known = version;
        if (known == null) {
            known = ServerVersion.parse(run(
                    "RETURN 1", Map.of(), result -> result.consume().server().agent()));
            version = known;
        }
        return known;
    }

    /** A user's statement, rewritten for this server. */
    public Query prepare(String cypher) {
        return Query.analyse(Cypher.rewrite(cypher, version()));
    }

    /** An error's position refers to the text as the user wrote it. */
    public Plan explain(Query query, String written) {
        String explain = "EXPLAIN " + query.text();
        try {
            return run(explain, Map.of(), result -> {
                List<String> columns = result.keys();
                return new Plan(result.consume().queryType() != QueryType.READ_ONLY, columns);
            });
        } catch (Failure.BadData e) {
            throw ErrorPlace.in(written, explain, e);
        }
    }

    /** Runs one of Fuze's own statements in a transaction of its own. */
    public List<Record> query(String statement, Map<String, ? extends @Nullable Object> parameters) {
        return run(statement, parameters, Result::list);
    }

    /** Commits if the work returns. */
    public <T> T transaction(AccessMode mode, Function<Transaction, T> work) {
        return transaction(mode, Options.NONE, work).result();
    }

    public <T> Committed<T> transaction(AccessMode mode, Options options, Function<Transaction, T> work) {
        return inSession(mode, options, session -> {
            try (Transaction transaction = session.beginTransaction(configOf(options))) {
                T result = work.apply(transaction);
                transaction.commit();
                return committed(result, session);
            }
        });
    }

    /** Runs the work in a transaction that may write, and rolls that back. */
    public void rehearse(Consumer<Transaction> work) {
        inSession(AccessMode.WRITE, Options.NONE, session -> {
            try (Transaction transaction = session.beginTransaction(limits)) {
                work.accept(transaction);
                transaction.rollback();
                return true;
            }
        });
    }

    /** Each statement commits by itself, as one with {@code IN TRANSACTIONS} must. */
    public <T> Committed<T> autoCommit(AccessMode mode, Options options, Function<Runner, T> work) {
        return inSession(
                mode,
                options,
                session -> committed(
                        work.apply((statement, parameters) -> session.run(statement, parameters, configOf(options))),
                        session));
    }

    @Override
    public void close() {
        driver.closeAsync()
                .toCompletableFuture()
                .completeOnTimeout(null, 3, TimeUnit.SECONDS)
                .join();
    }

    @Override
    public String toString() {
        return "Neo4j at " + credentials;
    }

    private <T> T run(
            String statement, Map<String, ? extends @Nullable Object> parameters, Function<Result, T> reader) {
        return inSession(
                AccessMode.WRITE,
                Options.NONE,
                session -> reader.apply(session.run(statement, Collections.unmodifiableMap(parameters), limits)));
    }

    private static <T> Committed<T> committed(T result, Session session) {
        return new Committed<>(
                result,
                session.lastBookmarks().stream().map(Bookmark::value).findAny().orElse(null));
    }

    private TransactionConfig configOf(Options options) {
        Duration shorter = options.timeout();
        return shorter == null || shorter.compareTo(limits.timeout()) > 0
                ? limits
                : TransactionConfig.builder().withTimeout(shorter).build();
    }

    private <T> T inSession(AccessMode mode, Options options, Function<Session, T> work) {
        Refusal recent = refusal;
        if (recent != null && Instant.now().isBefore(recent.until())) {
            throw new Failure.Outage(toString(), recent.error());
        }
        var config = SessionConfig.builder()
                .withDefaultAccessMode(mode)
                .withBookmarks(options.bookmarks().stream().map(Bookmark::from).toList());
        if (credentials.database() != null) {
            config.withDatabase(credentials.database());
        }
        try (Session session = driver.session(config.build())) {
            return work.apply(session);
        } catch (Neo4jException e) {
            Failure failure = GraphFailures.classify(e, toString());
            if (failure instanceof Failure.Outage) {
                version = null;
            }
            if (e instanceof AuthenticationException refused) {
                refusal = new Refusal(refused, Instant.now().plus(PAUSE_AFTER_WRONG_PASSWORD));
            }
            throw failure;
        }
    }
}
