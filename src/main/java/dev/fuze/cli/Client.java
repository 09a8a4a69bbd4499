package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.policy.PolicyId;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Calls the REST API of a running Fuze. A path with no leading slash is below {@code /1.0/fuze/}. */
record Client(HttpClient http, String url, String token) {

    /** Longer than anything that Fuze waits for before it answers, such as a route that drains. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** Fuze answered with an error, whose words are the message. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final int status;

        Refused(int status, String message) {
            super(message);
            this.status = status;
        }

        int status() {
            return status;
        }
    }

    /** No Fuze was found, or it did not answer. */
    static final class Unreachable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Unreachable(String message) {
            super(message);
        }
    }

    /** Keeps a user's text whole in a path segment or a query. */
    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** The path of an operation on a policy, such as {@code default/activatePolicy/orders}. */
    static String path(PolicyId policy, String operation) {
        return encode(policy.cluster()) + "/" + operation + "/" + encode(policy.name());
    }

    JsonNode get(String path) {
        return call("GET", path, null);
    }

    /** The body is bytes, or anything else as JSON. */
    JsonNode call(String method, String path, @Nullable Object body) {
        return parse(exchange(method, path, body)).orElseThrow(() -> notFuze(200));
    }

    byte[] exchange(String method, String path, @Nullable Object body) {
        byte[] bytes = body == null ? new byte[0] : body instanceof byte[] given ? given : Json.bytes(body);
        var response = send(HttpRequest.newBuilder(URI.create(url + (path.startsWith("/") ? "" : "/1.0/fuze/") + path))
                .timeout(PATIENCE)
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes))
                .build());
        int status = response.statusCode();
        if (status == 200) {
            return response.body();
        }
        String error = parse(response.body())
                .map(answer -> answer.path("error").textValue())
                .orElseThrow(() -> notFuze(status));
        throw new Refused(status, status == 401 ? url + " answers: " + error : error);
    }

    private HttpResponse<byte[]> send(HttpRequest request) {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        } catch (ConnectException _) {
            throw new Unreachable("no Fuze answers at " + url);
        } catch (SSLException e) {
            throw new Unreachable(
                    "TLS with " + url + " failed (--ca-cert names an authority to trust): " + Failure.describe(e));
        } catch (IOException e) {
            throw new Unreachable(url + " did not answer: " + Failure.describe(e));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new Unreachable("interrupted while waiting for " + url);
        }
    }

    private static Optional<JsonNode> parse(byte[] answer) {
        try {
            return Optional.of(Json.MAPPER.readTree(answer));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private Unreachable notFuze(int status) {
        return new Unreachable("what answers at " + url + " is not Fuze (status " + status + ")");
    }
}
