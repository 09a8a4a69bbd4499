package dev.fuze.testing;

import static dev.fuze.testing.Examples.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Calls Quine's API on a Fuze. */
public record StreamApi(Api api) {

    /** A stream's settings, from its type, its format and pairs of further field and value. */
    public static Map<String, Object> stream(String type, Object format, Object... fields) {
        Map<String, Object> settings = object(fields);
        settings.putAll(Map.of("type", type, "format", format));
        return settings;
    }

    public static Map<String, Object> format(String type, String query, Object... fields) {
        Map<String, Object> format = object(fields);
        format.putAll(Map.of("type", type, "query", query));
        return format;
    }

    /** Reads JSON that is written with single quotes. */
    public static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"').getBytes(UTF_8), JsonNode.class);
    }

    public Api.Reply call(String method, String path, @Nullable Object body) {
        return api.call(method, "/api/v1/ingest/" + path, body);
    }

    /** Creates a stream under a new name, and gives the name. */
    public String create(Object settings) {
        String name = TestBroker.uniqueName();
        Api.Reply reply = call("POST", name, settings);
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return name;
    }

    public JsonNode info(String name) {
        return call("GET", name, null).ok();
    }

    public JsonNode awaitInfo(String name, Predicate<JsonNode> condition) {
        return await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .until(() -> info(name), condition);
    }

    public JsonNode awaitStatus(String name, String status) {
        JsonNode info = awaitInfo(
                name,
                now -> List.of(status, "Failed").contains(now.get("status").asText()));
        assertThat(info.get("status").asText())
                .as(info.path("message").asText())
                .isEqualTo(status);
        return info;
    }

    public JsonNode awaitCount(String name, long count) {
        return awaitInfo(name, info -> info.at("/stats/ingestedCount").asLong() >= count);
    }

    public Api.Reply ask(String cypher) {
        return api.call("POST", "/api/v1/query/cypher", Map.of("text", cypher));
    }

    /** The rows of a statement. */
    public JsonNode rows(String cypher) {
        return ask(cypher).ok().get("results");
    }
}
