package dev.fuze.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Serves events on loopback, numbered from 1. It ends each connection after a few, so clients must resume. */
public final class EventServer implements AutoCloseable {

    private final List<String> events;
    private final int eventsForEachConnection;
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    public EventServer(List<String> events, int eventsForEachConnection) throws IOException {
        this.events = events;
        this.eventsForEachConnection = eventsForEachConnection;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::serve);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/events";
    }

    /** Each request's last event id, query and authorization. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            int last = Integer.parseInt(
                    requireNonNullElse(exchange.getRequestHeaders().getFirst("Last-Event-ID"), "0"));
            requests.add(last + " " + exchange.getRequestURI().getQuery() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.getResponseHeaders().add("Content-Type", "text/event-stream; charset=utf-8");
            exchange.sendResponseHeaders(200, 0);
            var out = new StringBuilder(":hello\r\nretry: 50\r\n\r\n");
            for (int at = last; at < Math.min(events.size(), last + eventsForEachConnection); at++) {
                out.append("event: message\nid: %d\ndata: %s\n\n"
                        .formatted(at + 1, events.get(at).replace("\n", "\ndata:")));
            }
            exchange.getResponseBody()
                    .write(out.append("data: cut off").toString().getBytes(UTF_8));
        }
    }
}
