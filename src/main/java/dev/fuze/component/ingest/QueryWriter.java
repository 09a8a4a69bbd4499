package dev.fuze.component.ingest;

import static java.util.Objects.requireNonNull;

import dev.fuze.component.Call;
import dev.fuze.component.Calls;
import dev.fuze.component.Plugin;
import dev.fuze.cypher.InvalidCypherException;
import dev.fuze.cypher.NodeKey;
import dev.fuze.cypher.Paths;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.QuineQuery;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.policy.ingest.Format;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;

/** Runs the ingest query for each record, fused where that is safe. */
public final class QueryWriter implements RecordWriter<Call> {

    private final String written;
    private final String parameter;
    private final ServerVersion server;
    private final QuineQuery quine;
    private final Query query;
    private final Paths reads;
    private final AtomicLong recordNumber = new AtomicLong();

    public QueryWriter(Format format, Graph graph) {
        written = requireNonNull(format.query());
        parameter = requireNonNull(format.parameter());
        server = graph.version();
        try {
            quine = QuineQuery.perRecord(written, Plugin.instance(graph).isPresent());
        } catch (InvalidCypherException e) {
            throw unusable(Failure.describe(e));
        }
        Query asWritten = Query.analyse(written);
        reads = asWritten.reads(parameter);
        for (String name : asWritten.parameters()) {
            if (!name.equals(parameter)) {
                throw unusable("uses $" + name + ", but the only parameter is $" + parameter);
            }
        }
        if (asWritten.needsOwnTransaction()) {
            throw unusable("cannot use IN TRANSACTIONS, since a record is written whole or not at all");
        }
        query = graph.prepare(quine.text());
        graph.explain(query, written);
    }

    @Override
    public boolean prepare(Graph graph) {
        var schema = new Schema(graph);
        schema.requireMarks();
        if (quine.needsIdIndex()) {
            schema.requireQuineIds();
        }
        return schema.requireIndexes(NodeKey.in(written)) && query.procedures().isEmpty();
    }

    @Override
    public Paths reads() {
        return reads;
    }

    @Override
    public Call plan(@Nullable Object record) {
        Map<String, @Nullable Object> parameters = quine.compute(Collections.singletonMap(parameter, record));
        Paths stillRead = query.reads(parameter);
        if (!stillRead.equals(Paths.NOTHING) || query.parameters().contains(parameter)) {
            parameters.put(parameter, only(stillRead, record));
        }
        if (!quine.nullableIds().isEmpty()) {
            parameters.put(QuineQuery.RECORD_NUMBER, recordNumber.incrementAndGet());
        }
        return new Call(query, Collections.unmodifiableMap(parameters), null);
    }

    @Override
    public boolean mayShareCommit() {
        return query.mayShareCommit();
    }

    @Override
    public Map<String, Long> write(Transaction transaction, List<Call> records) {
        new Calls(transaction, server).run(records);
        return tidy(transaction);
    }

    /** As {@link #write}, but gives each record's rows, in Quine's forms. */
    public List<List<byte[]>> rows(Transaction transaction, List<Call> records) {
        var values = new QuineValues(transaction);
        var rows = new Calls(transaction, server)
                .showing(value -> values.complete(value.asObject()))
                .run(records);
        tidy(transaction);
        return rows;
    }

    private Map<String, Long> tidy(Transaction transaction) {
        if (quine.mayLeaveEmptyNodes()) {
            transaction.run(QuineQuery.REMOVE_EMPTY_NODES).consume();
        }
        var nullIds = new HashMap<String, Long>();
        if (!quine.nullableIds().isEmpty()) {
            transaction
                    .run(QuineQuery.COUNT_NULL_IDS)
                    .forEachRemaining(row -> nullIds.merge(
                            "the id " + quine.nullableIds().get(row.get(0).asInt()) + " was null",
                            row.get(1).asLong(),
                            Long::sum));
        }
        return nullIds;
    }

    private static @Nullable Object only(Paths wanted, @Nullable Object value) {
        if (wanted.whole() || !(value instanceof Map<?, ?> map)) {
            return value;
        }
        var kept = new HashMap<String, @Nullable Object>();
        wanted.keys().forEach((key, below) -> kept.put(key, only(below, map.get(key))));
        return kept;
    }

    private static Failure.BadData unusable(String why) {
        return new Failure.BadData("Fuze.BadQuery", why);
    }
}
