package dev.fuze.standing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fuze.testing.Api;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntFunction;

/** An HTTP server on loopback that keeps the requests which it answers with 200. */
final class Receiver implements AutoCloseable {

    record Post(String id, String query, String authorization, String body) {}

    private final List<Post> accepted = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private volatile ToIntFunction<String> statusOfBody = _ -> 200;

    Receiver() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::serve);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
    }

    void answer(ToIntFunction<String> status) {
        statusOfBody = status;
    }

    List<Post> posts() {
        return List.copyOf(accepted);
    }

    List<Post> awaitPosts(int count) {
        return await().atMost(Api.PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(this::posts, posts -> posts.size() >= count);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            int status = statusOfBody.applyAsInt(body);
            if (status == 200) {
                var headers = exchange.getRequestHeaders();
                accepted.add(new Post(
                        headers.getFirst("fuze-id"),
                        exchange.getRequestURI().getQuery(),
                        headers.getFirst("Authorization"),
                        body));
            }
            exchange.sendResponseHeaders(status, -1);
        }
    }
}
