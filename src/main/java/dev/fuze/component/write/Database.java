package dev.fuze.component.write;

import dev.fuze.component.Plugin;
import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Query;
import dev.fuze.graph.Graph;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Failure;
import dev.fuze.policy.Credentials;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.neo4j.driver.exceptions.Neo4jException;

/** What the Writer knows of one database, under one login. */
final class Database {

    private static final long ANSWER_SECONDS = 4;
    private static final long TURN_SECONDS = 2;
    private static final Duration RECHECK_MISSING_PROCEDURE = Duration.ofSeconds(30);
    private static final List<String> TRIGGER_LISTS = Stream.of("fuze", "apoc")
            .map(owner -> "CALL " + owner + ".trigger.list() YIELD paused WHERE NOT paused RETURN 1 LIMIT 1")
            .toList();

    final Credentials credentials;
    final Marks marks;

    private final Graphs graphs;
    private final ReadWriteLock turns = new ReentrantReadWriteLock();
    private final Map<String, Instant> missingUntil = new ConcurrentHashMap<>();
    private CompletableFuture<?> probe = CompletableFuture.completedFuture(true);
    private volatile boolean hadTriggers;

    Database(Credentials credentials, Graphs graphs, Tickets tickets, String callPrefix) {
        this.credentials = credentials;
        this.graphs = graphs;
        this.marks = new Marks(this::graph, tickets, callPrefix);
    }

    Graph graph() {
        return graphs.of(credentials);
    }

    /** A user's statement as this server takes it. */
    Query prepare(String written) {
        Graph graph = graph();
        Query query = graph.prepare(written);
        return query.text().toLowerCase(Locale.ROOT).contains("apoc.trigger.")
                        && Plugin.instance(graph).isPresent()
                ? Query.analyse(Cypher.toFuzeTriggers(query.text()))
                : query;
    }

    /** Asked before each shared commit, since a trigger may have been added a moment ago. */
    boolean hasTriggers() {
        hadTriggers = TRIGGER_LISTS.stream().anyMatch(this::listsAny);
        return hadTriggers;
    }

    boolean hadTriggers() {
        return hadTriggers;
    }

    /** An outage of a database that Fuze has been told of is waited out. So is any that is not the database's. */
    boolean isWorthWaiting(Failure.Outage outage) {
        Throwable cause = outage.getCause();
        if (cause instanceof org.neo4j.driver.exceptions.SecurityException) {
            return graphs.named().anyMatch(credentials::equals);
        }
        return !(cause instanceof Neo4jException || cause instanceof Failure.BadData) || isNamed();
    }

    boolean isNamed() {
        return graphs.named().map(Lanes::of).anyMatch(Lanes.of(credentials)::equals);
    }

    /** After a deadlock a transaction goes alone if it soon can, so that two requests do not keep undoing each other. */
    <T> T inTurn(boolean alone, Supplier<T> work) {
        Lock turn = alone ? turns.writeLock() : turns.readLock();
        boolean held = RequestRunner.orOutage(() -> turn.tryLock(TURN_SECONDS, TimeUnit.SECONDS));
        try {
            return work.get();
        } finally {
            if (held) {
                turn.unlock();
            }
        }
    }

    /** Throws an outage soon, even if the server is frozen. */
    void requireAnswer() {
        try {
            ask().copy().orTimeout(ANSWER_SECONDS, TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Failure.Outage outage
                    ? outage
                    : new Failure.Outage("Neo4j at " + credentials + " does not answer");
        }
    }

    private synchronized CompletableFuture<?> ask() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(
                    () -> graph().query("RETURN 1", Map.of()), Thread::startVirtualThread);
        }
        return probe;
    }

    private boolean listsAny(String list) {
        if (Instant.now().isBefore(missingUntil.getOrDefault(list, Instant.MIN))) {
            return false;
        }
        try {
            return !graph().query(list, Map.of()).isEmpty();
        } catch (Failure.BadData _) {
            missingUntil.put(list, Instant.now().plus(RECHECK_MISSING_PROCEDURE));
            return false;
        }
    }
}
