package dev.fuze.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Calls a Fuze's REST API as a user would. Paths without a leading slash are below /1.0/fuze/. */
public record Api(String url, String token) {

    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** A response. */
    public record Reply(int status, String text, Map<String, List<String>> headers) {
        public JsonNode json() {
            return Json.read(text.getBytes(UTF_8), JsonNode.class);
        }

        public JsonNode ok() {
            assertThat(status).as(text).isEqualTo(200);
            return json();
        }
    }

    /** The body is bytes, text, or anything else as JSON. */
    public Reply call(String method, String path, @Nullable Object body) {
        byte[] bytes = switch (body) {
            case null -> new byte[0];
            case byte[] given -> given;
            case String text -> text.getBytes(UTF_8);
            default -> Json.bytes(body);
        };
        var request = HttpRequest.newBuilder(URI.create(url + (path.startsWith("/") ? "" : "/1.0/fuze/") + path))
                .timeout(PATIENCE)
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes))
                .build();
        var response = TestBroker.unchecked(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofString()));
        return new Reply(
                response.statusCode(), response.body(), response.headers().map());
    }

    public Reply get(String path) {
        return call("GET", path, null);
    }

    public Reply save(String name, Object policy) {
        return call("POST", "default/savePolicy/" + name, policy);
    }

    /** Saves a policy under a new name, activates it, and gives the name. */
    public String activate(Object policy) {
        String name = TestBroker.uniqueName();
        save(name, policy).ok();
        post("activatePolicy", name);
        return name;
    }

    /** For activatePolicy and deactivatePolicy. */
    public void post(String verb, String name) {
        call("POST", "default/" + verb + "/" + name, null).ok();
    }

    public void delete(String name) {
        call("DELETE", "default/deletePolicy/" + name, null).ok();
    }

    public JsonNode status(String name) {
        return get("default/forwardingStatus/" + name).ok();
    }

    public JsonNode awaitStatus(String name, Predicate<JsonNode> condition) {
        return await().atMost(PATIENCE).pollDelay(Duration.ZERO).until(() -> status(name), condition);
    }

    public JsonNode awaitTrouble(String name, String words) {
        return awaitStatus(name, status -> status.path("cause").asText().contains(words));
    }

    public List<JsonNode> quarantine(String name) {
        return get("viewQuarantine?policy=" + name)
                .ok()
                .get("quarantine")
                .valueStream()
                .toList();
    }

    public List<JsonNode> awaitQuarantine(String name, int size) {
        return await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(() -> quarantine(name), entries -> entries.size() == size);
    }
}
