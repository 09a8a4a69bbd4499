package dev.fuze.testing;

import static dev.fuze.testing.Examples.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls Quine's API for standing queries on a Fuze. */
public record StandingApi(Api api) {

    public static final String PATH = "/api/v1/query/standing";

    /** A definition with cancellations, from pairs of name and output. The mode follows from the query. */
    public static Map<String, Object> standing(String query, Object... outputs) {
        String mode = query.contains("RETURN DISTINCT") ? "DistinctId" : "MultipleValues";
        return object(
                "pattern", object("type", "Cypher", "query", query, "mode", mode),
                "outputs", object(outputs),
                "includeCancellations", true);
    }

    public static Map<String, Object> output(String type, Object... fields) {
        Map<String, Object> output = object(fields);
        output.put("type", type);
        return output;
    }

    public Api.Reply call(String method, String path, @Nullable Object body) {
        return api.call(method, PATH + (path.isEmpty() ? "" : "/" + path), body);
    }

    /** Creates a query under a new name, and gives the name. */
    public String create(Object definition) {
        String name = TestBroker.uniqueName();
        Api.Reply reply = call("POST", name, definition);
        assertThat(reply.status()).as(reply.text()).isEqualTo(201);
        return name;
    }

    public void propagate(String name) {
        assertThat(call("POST", "control/propagate?name=" + name, null).status())
                .isEqualTo(202);
    }

    /** Waits until all that was committed so far has been through the query and its outputs. */
    public void awaitIdle(String name) {
        for (String policy : List.of("outbox", "default/" + name)) {
            // In this order, since each hands its messages to the next.
            await().atMost(Api.PATIENCE.multipliedBy(2))
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(40))
                    .until(() -> report(policy), report -> report.get("backlog").asLong() == 0);
        }
    }

    private JsonNode report(String policy) {
        return api.get("forwardingStatus")
                .ok()
                .get("policies")
                .valueStream()
                .filter(report -> report.get("policy").asText().equals(policy))
                .findAny()
                .orElseThrow();
    }
}
