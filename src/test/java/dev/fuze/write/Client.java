package dev.fuze.write;

import static dev.fuze.testing.Examples.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.devstack.Neo4jServer;
import dev.fuze.message.Json;
import dev.fuze.testing.Api;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Builds requests on a label of its own, sends them, and looks at what they did to the graph. */
record Client(Supplier<Api> api, Neo4jServer database, String label) {

    Client(Supplier<Api> api, Neo4jServer database) {
        this(api, database, TestBroker.uniqueName());
    }

    /** In the text, {@code :L} stands for the label. Pairs of parameter and value follow. */
    Map<String, Object> statement(String text, Object... parameters) {
        return object("statement", labelled(text), "parameters", object(parameters));
    }

    Map<String, Object> create(int n) {
        return statement("CREATE (:L {n: $n})", "n", n);
    }

    Map<String, Object> failing() {
        return statement("CREATE (:L {n: 1 / $zero})", "zero", 0);
    }

    static Map<String, Object> request(Object... statements) {
        return object("statements", List.of(statements));
    }

    static Map<String, Object> with(Map<String, Object> request, Object... fields) {
        request.putAll(object(fields));
        return request;
    }

    static String text(Object json) {
        return new String(Json.bytes(json), UTF_8);
    }

    List<String> creates(int from, int until) {
        return IntStream.range(from, until)
                .mapToObj(n -> text(request(create(n))))
                .toList();
    }

    Api.Reply post(String path, @Nullable Object body) {
        return api.get().call("POST", path, body);
    }

    /** Gives the TransactionResult. */
    JsonNode call(String path, Object request) {
        return post(path, request).ok().get("transactionResult");
    }

    /** Gives the TransactionRequest. */
    JsonNode write(Object request) {
        return call("write", request).get("transactionRequest");
    }

    String submit(String path, Object request) {
        return post(path, request).ok().get("fuzeId").asText();
    }

    String status(String id) {
        return api.get()
                .get("checkTransactionRequestStatus/" + id)
                .ok()
                .get("status")
                .asText();
    }

    JsonNode awaitResult(String id) {
        return await().atMost(Api.PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(() -> api.get().get("getTransactionResult/" + id), reply -> reply.status() == 200)
                .json()
                .get("transactionResult");
    }

    List<Record> query(String text) {
        try (var session = Servers.driver(database).session()) {
            return session.executeWrite(
                    transaction -> transaction.run(labelled(text)).list());
        }
    }

    /** The property {@code n} of each node, sorted. */
    List<Integer> written() {
        return query("MATCH (x:L) RETURN x.n ORDER BY x.n").stream()
                .map(row -> row.get(0).asInt())
                .toList();
    }

    List<Integer> awaitWritten(int count) {
        return await().atMost(Api.PATIENCE).pollDelay(Duration.ZERO).until(this::written, all -> all.size() >= count);
    }

    static List<Integer> range(int from, int until) {
        return IntStream.range(from, until).boxed().toList();
    }

    static List<String> each(JsonNode list, String field) {
        return list.valueStream().map(item -> item.get(field).asText()).toList();
    }

    /** Runs the work once for each number, on so many threads. */
    static <T> List<T> concurrently(int threads, int times, Function<Integer, T> work) {
        return range(0, times).stream()
                .gather(Gatherers.mapConcurrent(threads, work))
                .toList();
    }

    String labelled(String text) {
        return text.replace(":L", ":" + label);
    }
}
