package dev.fuze.component;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fuze.cypher.FusedQuery;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.graph.Graph;
import dev.fuze.graph.GraphJson;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.message.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.SimpleQueryRunner;
import org.neo4j.driver.Value;

/** Runs calls in order in one transaction, and fuses each run of the same statement into one where that is safe. */
public final class Calls {

    private final Graph.Runner transaction;
    private final long maxBytes;
    private final ServerVersion server;
    private final List<List<byte[]>> results = new ArrayList<>();
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private long resultBytes;
    private Function<Value, @Nullable Object> form = Value::asObject;

    public Calls(SimpleQueryRunner transaction, ServerVersion server) {
        this(transaction::run, server, Limits.MESSAGE_BYTES);
    }

    /** The rows of all the calls may take {@code maxBytes} between them. */
    public Calls(Graph.Runner transaction, ServerVersion server, long maxBytes) {
        this.maxBytes = maxBytes;
        this.transaction = transaction;
        this.server = server;
    }

    /** Changes the form in which each column's value is written. */
    public Calls showing(Function<Value, @Nullable Object> otherForm) {
        form = otherForm;
        return this;
    }

    /** Gives each call's rows as JSON. */
    public List<List<byte[]>> run(List<Call> calls) {
        int first = results.size();
        int start = 0;
        while (start < calls.size()) {
            int end = start + 1;
            while (end < calls.size() && calls.get(end).fusesWith(calls.get(start))) {
                end++;
            }
            List<Call> same = calls.subList(start, end);
            Optional<FusedQuery> fused =
                    same.size() > 1 ? same.getFirst().query().fuse(server) : Optional.empty();
            fused.ifPresentOrElse(query -> runFused(query, same), () -> same.forEach(this::runAlone));
            start = end;
        }
        return List.copyOf(results.subList(first, results.size()));
    }

    /** How many calls have ended well. After a failure, that is the index of the call, or fused run, that failed. */
    public int finished() {
        return results.size();
    }

    public long resultBytes() {
        return resultBytes;
    }

    private void runAlone(Call call) {
        Result result = transaction.run(call.query().text(), call.parameters());
        results.add(result.list(row -> toJson(row, 0, row.keys(), call.resultKey())));
    }

    private void runFused(FusedQuery query, List<Call> calls) {
        List<List<byte[]>> rows =
                calls.stream().<List<byte[]>>map(_ -> new ArrayList<>(1)).toList();
        String resultKey = calls.getFirst().resultKey();
        transaction
                .run(
                        query.text(),
                        query.parameters(calls.stream().map(Call::parameters).toList()))
                .forEachRemaining(row -> rows.get(row.get(0).asInt()).add(toJson(row, 1, query.columns(), resultKey)));
        results.addAll(rows);
    }

    private byte[] toJson(Record row, int firstColumn, List<String> columns, @Nullable String resultKey) {
        buffer.reset();
        try (JsonGenerator out = Json.MAPPER.createGenerator(buffer)) {
            if (resultKey != null) {
                GraphJson.write(out, form.apply(row.get(firstColumn + columns.indexOf(resultKey))));
            } else {
                out.writeStartObject();
                for (int i = 0; i < columns.size(); i++) {
                    out.writeFieldName(columns.get(i));
                    GraphJson.write(out, form.apply(row.get(firstColumn + i)));
                }
                out.writeEndObject();
            }
        } catch (IOException e) {
            throw new Failure.BadData("Fuze.OverLimit", "a row cannot be written as JSON: " + Failure.describe(e));
        }
        resultBytes += buffer.size();
        if (resultBytes > maxBytes) {
            throw new Failure.BadData("Fuze.OverLimit", Limits.tooLarge("the result", maxBytes));
        }
        return buffer.toByteArray();
    }
}
