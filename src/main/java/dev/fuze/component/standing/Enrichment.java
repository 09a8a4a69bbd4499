package dev.fuze.component.standing;

import static java.util.Objects.requireNonNull;

import dev.fuze.component.Bisection;
import dev.fuze.component.Call;
import dev.fuze.component.FailureStreaks;
import dev.fuze.component.Ledger;
import dev.fuze.component.ingest.QueryWriter;
import dev.fuze.cypher.Query;
import dev.fuze.graph.Graph;
import dev.fuze.graph.JsonParameter;
import dev.fuze.message.Batch;
import dev.fuze.message.Binary;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Limits;
import dev.fuze.message.Rejection;
import dev.fuze.policy.ingest.Format;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Transaction;

/** The work of {@code fuze:enrich}. A query that may write runs once for each result. Results are named by their index. */
final class Enrichment {

    private static final int OUTCOME_FORMAT = 1;

    private record Job(boolean positive, Call call) {}

    private final EnrichEndpoint endpoint;
    private final Format format;
    private final boolean bare;
    private final boolean mayWrite;
    private final Ledger ledger;
    private final FailureStreaks streaks;
    private @Nullable QueryWriter prepared;

    Enrichment(EnrichEndpoint endpoint, Format format, boolean bare) {
        Query written = Query.analyse(requireNonNull(format.query()));
        this.endpoint = endpoint;
        this.format = format;
        this.bare = bare;
        this.mayWrite = written.writes() || !written.procedures().isEmpty();
        this.ledger = new Ledger(
                EnrichEndpoint.markPrefix(endpoint.getPolicy()) + endpoint.describe(),
                Ids.digest(written.text()),
                endpoint.activity());
        this.streaks = new FailureStreaks(endpoint.activity());
    }

    Batch apply(Graph graph, Batch batch, Exchange exchange) throws InterruptedException {
        streaks.requireNotHalted();
        QueryWriter query = prepare(graph);
        SequencedMap<Integer, Job> jobs = plan(query, batch);
        Ledger.Page page = ledger.open(batch, exchange);
        var outcomes = new TreeMap<Integer, byte[]>();
        Consumer<List<Integer>> commit = some -> {
            outcomes.putAll(graph.transaction(AccessMode.WRITE, transaction -> {
                Function<List<Integer>, List<byte[]>> work = fresh ->
                        run(query, transaction, fresh.stream().map(jobs::get).toList());
                return mayWrite ? page.once(transaction, some, work) : byIndex(some, work.apply(some));
            }));
            streaks.record(endpoint.describe(), null);
        };
        int together = query.mayShareCommit() ? Limits.BATCH_COUNT : 1;
        for (List<Integer> some :
                jobs.keySet().stream().gather(Gatherers.windowFixed(together)).toList()) {
            Bisection.run(some, commit, (index, cause) -> quarantine(batch, index, cause));
        }
        streaks.haltIfLong();
        var rows = new ArrayList<Envelope>();
        outcomes.forEach(
                (index, outcome) -> rows.addAll(toMessages(batch.envelopes().get(index), outcome)));
        return new Batch(rows);
    }

    private SequencedMap<Integer, Job> plan(QueryWriter query, Batch batch) {
        var jobs = new LinkedHashMap<Integer, Job>();
        for (int index = 0; index < batch.size(); index++) {
            try {
                Result result = Result.of(batch.envelopes().get(index));
                Object value = JsonParameter.read(bare ? result.data() : result.toJson(), query.reads());
                jobs.put(index, new Job(result.positive(), query.plan(value)));
            } catch (Failure.BadData e) {
                quarantine(batch, index, e);
            }
        }
        return jobs;
    }

    /** An outcome is the results that a job's rows make. */
    private static List<byte[]> run(QueryWriter query, Transaction transaction, List<Job> jobs) {
        Iterator<List<byte[]>> rows =
                query.rows(transaction, jobs.stream().map(Job::call).toList()).iterator();
        var outcomes = new ArrayList<byte[]>();
        for (Job job : jobs) {
            var out = new Binary.Writer(OUTCOME_FORMAT);
            outcomes.add(out.list(rows.next(), row -> out.bytes(new Result(job.positive(), row).toJson()))
                    .toBytes());
        }
        return outcomes;
    }

    private static Map<Integer, byte[]> byIndex(List<Integer> indexes, List<byte[]> outcomes) {
        return IntStream.range(0, indexes.size()).boxed().collect(Collectors.toMap(indexes::get, outcomes::get));
    }

    private List<Envelope> toMessages(Envelope source, byte[] outcome) {
        var in = new Binary.Reader(outcome, OUTCOME_FORMAT);
        List<byte[]> rows = in.list(in::bytes);
        // Two outputs may send their rows for one result to the same queue.
        String id = source.id() + ":" + Ids.digest(endpoint.describe()).substring(0, 6) + ".";
        return IntStream.range(0, rows.size())
                .mapToObj(row -> source.derive(Ids.fit(id + row), rows.get(row), source.rule()))
                .toList();
    }

    private void quarantine(Batch batch, int index, Failure.BadData cause) {
        endpoint.quarantine(
                endpoint.describe(),
                batch.lane(),
                List.of(new Rejection(batch.envelopes().get(index), cause)));
        streaks.record(endpoint.describe(), cause);
    }

    private QueryWriter prepare(Graph graph) {
        if (prepared == null) {
            try {
                var query = new QueryWriter(format, graph);
                query.prepare(graph);
                prepared = query;
            } catch (Failure.BadData e) {
                throw new Failure.Outage(endpoint.describe() + " cannot run", e);
            }
        }
        return prepared;
    }
}
