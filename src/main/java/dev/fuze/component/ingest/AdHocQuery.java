package dev.fuze.component.ingest;

import dev.fuze.component.Plugin;
import dev.fuze.cypher.Query;
import dev.fuze.cypher.QuineQuery;
import dev.fuze.graph.ErrorPlace;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Result;
import org.neo4j.driver.SimpleQueryRunner;

/** Runs one statement in Quine's Cypher, and answers as Quine does. */
public final class AdHocQuery {

    private static final int MOST_ROWS = 100_000;

    private AdHocQuery() {}

    /** Gives JSON with {@code columns} and {@code results}. A fault of the statement is {@link Failure.BadData}. */
    public static byte[] run(Graph graph, String text, Map<String, ? extends @Nullable Object> given) {
        QuineQuery quine = QuineQuery.adHoc(text, Plugin.instance(graph).isPresent());
        Query asWritten = Query.analyse(text);
        asWritten.parameters().stream()
                .filter(name -> !given.containsKey(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new Failure.BadData("Fuze.BadQuery", "uses $" + name + ", which is not among the parameters");
                });
        if (asWritten.needsOwnTransaction()) {
            throw new Failure.BadData("Fuze.BadQuery", "IN TRANSACTIONS is not supported here");
        }
        if (quine.needsIdIndex()) {
            new Schema(graph).requireQuineIds();
        }
        Map<String, @Nullable Object> parameters = quine.compute(given);
        parameters.putAll(given);
        String statement = graph.prepare(quine.text()).text();
        try {
            return graph.transaction(AccessMode.WRITE, transaction -> {
                byte[] answer =
                        answer(transaction, transaction.run(statement, Collections.unmodifiableMap(parameters)));
                if (quine.mayLeaveEmptyNodes()) {
                    transaction.run(QuineQuery.REMOVE_EMPTY_NODES).consume();
                }
                return answer;
            });
        } catch (Failure.BadData e) {
            throw ErrorPlace.in(text, statement, e);
        }
    }

    private static byte[] answer(SimpleQueryRunner transaction, Result result) {
        List<String> columns = result.keys().stream()
                .filter(column -> !column.matches("_fuze\\d+"))
                .toList();
        var values = new QuineValues(transaction);
        var rows = new ArrayList<List<?>>();
        result.forEachRemaining(row -> {
            if (rows.size() == MOST_ROWS) {
                throw new Failure.BadData(
                        "Fuze.OverLimit", "the result has more than " + MOST_ROWS + " rows; add a LIMIT");
            }
            rows.add(columns.stream()
                    .map(column -> values.plain(row.get(column).asObject()))
                    .toList());
        });
        return values.write(new TreeMap<>(Map.of("columns", columns, "results", rows)));
    }
}
