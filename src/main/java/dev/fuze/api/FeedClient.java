package dev.fuze.api;

import dev.fuze.component.ingest.Feed;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.runtime.NotFoundException;
import io.vertx.core.Context;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client of a feed, as server-sent events. It takes more from the feed only while its connection has room. */
final class FeedClient {

    private static final long HEARTBEAT_MILLIS = 5000;

    /** So that one fast client leaves the event loop to others too. */
    private static final int EVENTS_AT_ONCE = 32;

    private final Feed feed;
    private final HttpServerResponse response;
    private final Context context;
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private long next;

    private FeedClient(Feed feed, RoutingContext request) {
        this.feed = feed;
        this.response = request.response();
        this.context = request.vertx().getOrCreateContext();
    }

    /** A client can resume where it was cut off. */
    static void serve(RoutingContext request, Supplier<Feed> feed) {
        serve(request, feed, true);
    }

    /** For events with ids of their own. A client gets those that come once it is connected. */
    static void serveLive(RoutingContext request, Supplier<Feed> feed) {
        serve(request, feed, false);
    }

    private static void serve(RoutingContext request, Supplier<Feed> feed, boolean resumable) {
        try {
            new FeedClient(feed.get(), request).begin(request, resumable);
        } catch (NotFoundException | InvalidDocumentException e) {
            Gate.answer(request, Answer.of(e));
        }
    }

    private void begin(RoutingContext request, boolean resumable) {
        response.setChunked(true)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/event-stream")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
                .drainHandler(_ -> schedule());
        String lastId = resumable ? request.request().getHeader("Last-Event-ID") : null;
        OptionalLong resumed = lastId == null ? OptionalLong.of(feed.next()) : feed.after(lastId);
        next = resumed.orElseGet(() -> feed.read(1, 0).first());
        // A client that is cut off before its first event can resume from this id.
        String id = resumable ? "id: " + feed.id(next - 1) + "\n" : "";
        response.write(resumed.isPresent() ? ":ok\n" + id + "\n" : gap(null));
        Runnable stopListening = feed.listen(this::schedule);
        long heartbeat = request.vertx().setPeriodic(HEARTBEAT_MILLIS, _ -> {
            if (hasRoom()) {
                response.write(":heartbeat\n\n");
            }
        });
        request.addEndHandler(_ -> {
            stopListening.run();
            request.vertx().cancelTimer(heartbeat);
        });
        schedule();
    }

    private void schedule() {
        if (scheduled.compareAndSet(false, true)) {
            context.runOnContext(_ -> send());
        }
    }

    private void send() {
        scheduled.set(false);
        if (!hasRoom()) {
            return;
        }
        Feed.Page page = feed.read(next, EVENTS_AT_ONCE);
        if (page.events().isEmpty()) {
            if (feed.isClosed()) {
                response.end();
            }
            return;
        }
        Buffer out = Buffer.buffer(page.first() > next ? gap(page.first() - next) : "");
        next = page.first();
        for (Feed.Event event : page.events()) {
            String head = event.type() == null
                    ? "id: " + feed.id(next)
                    : "event: " + event.type() + "\nid: " + event.message();
            next++;
            out.appendString(head + "\ndata: ").appendBytes(event.json().get()).appendString("\n\n");
        }
        response.write(out);
        schedule();
    }

    private boolean hasRoom() {
        return !response.ended() && !response.closed() && !response.writeQueueFull();
    }

    private static String gap(@Nullable Long missed) {
        return "event: gap\ndata: {\"missed\":" + missed + "}\n\n";
    }
}
