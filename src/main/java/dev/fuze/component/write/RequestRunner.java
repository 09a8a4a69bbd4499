package dev.fuze.component.write;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.fuze.component.FuzeComponent;
import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Batch;
import dev.fuze.message.Binary;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import dev.fuze.pipeline.Activity;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.store.QuarantineStore;
import dev.fuze.store.RequestStore;
import dev.fuze.store.Shelves;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs requests, wherever they come from. One serves a whole CamelContext. */
public final class RequestRunner implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(RequestRunner.class);
    private static final String IDENTITY = "writer identity";
    private static final long PATIENCE_SECONDS = 2;

    private final FuzeComponent fuze;
    private final Tickets tickets;
    private final Duration retention;
    private final String callPrefix;
    private final Optional<Credentials> defaultDatabase;
    private final LoadingCache<Credentials, Database> databases;
    // SQLite blocks in native code, which would pin one of a few carrier threads.
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("writer").factory());
    private final ScheduledExecutorService housekeeping = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("writer housekeeping").factory());

    public RequestRunner(FuzeComponent fuze) {
        this.fuze = fuze;
        this.tickets = new Tickets(fuze.store().requests());
        this.retention = Duration.ofSeconds(fuze.settings()
                .number("fuze.writer.keepSeconds", Duration.ofDays(1).toSeconds()));
        this.defaultDatabase = Graphs.defaultCredentials(fuze.settings());
        this.callPrefix = "calls of " + identity(fuze.store().shelves()) + " ";
        this.databases = Caffeine.newBuilder()
                .expireAfterAccess(Duration.ofMinutes(30))
                .build(credentials -> new Database(credentials, fuze.graphs(), tickets, callPrefix));
        var _ = housekeeping.scheduleWithFixedDelay(this::tidy, 1, 1, TimeUnit.SECONDS);
    }

    public Tickets tickets() {
        return tickets;
    }

    public @Nullable Credentials defaultDatabase() {
        return defaultDatabase.orElse(null);
    }

    /** The mark for one of the batches of synchronous calls that run side by side. */
    public String callMark(int slot) {
        return callPrefix + slot;
    }

    /**
     * Runs those that have not run, in order, and reports each id once, when its outcome is stored.
     *
     * @param givesUp lets a database that nothing names use up a request's attempts; otherwise every outage is thrown
     * @throws Failure.Outage if the rest have to be given again
     */
    public void run(Terms terms, List<Ticket> given, boolean givesUp, Consumer<Ticket> onFinished)
            throws InterruptedException {
        var ids = new LinkedHashSet<String>();
        List<Ticket> distinct =
                given.stream().filter(ticket -> ids.add(ticket.id())).toList();
        tickets.take(distinct);
        try {
            Map<String, Ticket> stored = tickets.load(ids);
            new Execution(this, terms, givesUp, onFinished)
                    .run(distinct.stream()
                            .map(ticket -> latest(ticket, stored.get(ticket.id())))
                            .toList());
        } finally {
            tickets.release(distinct);
        }
    }

    /** A guess, made without asking the server, at whether the request will share a commit. */
    public boolean isLikelyToShare(Terms terms, TransactionRequest request) {
        return request.writes()
                && (terms.batches() || !database(terms.databaseOf(request)).hadTriggers())
                && Execution.mayShare(request, RequestRunner::analyse);
    }

    /** Runs work in a thread of the Writer's own. */
    public <T> Future<T> start(Callable<T> work) {
        return threads.submit(work);
    }

    /** Waits for work, and throws an outage if the check does meanwhile: a frozen server ends no call by itself. */
    public static <T> T await(Future<T> work, Runnable check) {
        return orOutage(() -> {
            while (true) {
                try {
                    return work.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
                } catch (TimeoutException _) {
                    check.run();
                } catch (ExecutionException e) {
                    throw e.getCause() instanceof RuntimeException cause
                            ? cause
                            : new Failure.Outage("the Writer failed", e);
                }
            }
        });
    }

    public void requireAnswer(Credentials database) {
        database(database).requireAnswer();
    }

    /** Whether a policy or setting names the database, so that its outages are waited out. */
    public boolean isNamed(Credentials database) {
        return database(database).isNamed();
    }

    /** Appends each to the lane of its database. */
    public void enqueue(String policy, List<Ticket> admitted) {
        Ticket.byLane(admitted).forEach(batch -> enqueue(policy, batch));
    }

    public void enqueue(String policy, Batch batch) {
        fuze.store().backlogs().append(policy, batch);
    }

    @Override
    public void close() {
        housekeeping.shutdownNow();
        threads.shutdownNow();
    }

    static Query analyse(String written) {
        return Query.analyse(Cypher.rewrite(written, ServerVersion.LATEST));
    }

    /** Something that blocks. */
    @FunctionalInterface
    public interface Wait<T> {
        T get() throws InterruptedException;
    }

    /** An interrupt means that Fuze is stopping, and what waits is then tried again later. */
    public static <T> T orOutage(Wait<T> wait) {
        try {
            return wait.get();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new Failure.Outage("Fuze is shutting down");
        }
    }

    Database database(Credentials credentials) {
        return databases.get(credentials);
    }

    Duration retention() {
        return retention;
    }

    Envelope resultOf(Ticket ticket) {
        return Envelope.of(
                Ids.fit(ticket.id() + ":result"), Json.bytes(new TicketJson(tickets).result(ticket)), ticket.lane);
    }

    void quarantine(Terms terms, List<Ticket> failed) {
        QuarantineStore store = fuze.store().quarantine();
        store.add(failed.stream()
                .map(ticket -> RequestQuarantine.entryFor(terms.policy(), ticket, store))
                .toList());
        fuze.monitor().of(terms.policy()).add(Activity.Count.QUARANTINED, failed.size());
    }

    /** The relay knows only the databases of active policies, and a request may send from any. */
    void relaySendsOf(Terms terms, Ticket ticket) {
        Credentials database = terms.databaseOf(ticket.request());
        if (!database.equals(defaultDatabase())
                && ticket.outcomes.stream().anyMatch(Outcome::succeeded)
                && ticket.request().statements().stream()
                        .anyMatch(each -> each.statement().contains("broker.send"))) {
            fuze.triggers().relayUntilEmpty(Terms.NO_POLICY, database);
        }
    }

    /** A call keeps its own ticket, through which it can withdraw, unless another way has got there first. */
    private static Ticket latest(Ticket given, @Nullable Ticket stored) {
        if (stored == null
                || (given.state == RequestStore.State.CALLED
                        && stored.state == given.state
                        && stored.outcomes.isEmpty())) {
            return given;
        }
        stored.queued = given.queued;
        return stored;
    }

    /** Keeps the marks of two Fuzes with a store each apart. */
    private static String identity(Shelves shelves) {
        return shelves.all(IDENTITY).stream()
                .findAny()
                .map(stored -> new Binary.Reader(stored, 1).text())
                .orElseGet(() -> {
                    String made = UUID.randomUUID().toString().substring(0, 8);
                    shelves.put(
                            IDENTITY, IDENTITY, new Binary.Writer(1).text(made).toBytes());
                    return made;
                });
    }

    private void tidy() {
        try {
            databases.asMap().values().forEach(database -> database.marks.sweep());
            fuze.store().requests().expire(retention);
        } catch (RuntimeException e) {
            LOG.debug("Old requests stay for now", e);
        }
    }
}
