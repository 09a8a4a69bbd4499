package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.fuze.component.ingest.EventParser.Event;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Limits;
import dev.fuze.pipeline.Source;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A client of server-sent events. A thread reads ahead a little, so that a batch is whatever is waiting. */
final class EventSource implements Source {

    private static final Duration RECONNECT = Duration.ofSeconds(1);

    /** A connection that was cut on the way is silent for ever. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    private static final int LIGHTEST_EVENT = Limits.BATCH_BYTES / Limits.BATCH_COUNT;
    private static final Event NUDGE = new Event(new byte[0], null);

    private final EventsEndpoint endpoint;
    private final HttpRequest request;
    private final String name;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .connectTimeout(Duration.ofSeconds(5))
            .build();
    private final BlockingQueue<Event> waiting = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(2 * Limits.BATCH_BYTES);
    private final CountDownLatch answered = new CountDownLatch(1);
    private final Thread reader;
    private volatile Instant lastHeard = Instant.now();
    private volatile @Nullable Exception failure;
    private volatile @Nullable InputStream body;
    private volatile boolean ended;
    private @Nullable String lastTaken;

    EventSource(EventsEndpoint endpoint, HttpRequest request, String name) {
        this.endpoint = endpoint;
        this.request = request;
        this.name = name;
        String last = endpoint.cursors()
                .find(endpoint.getPolicy(), name)
                .map(Cursors.Cursor::token)
                .orElse("");
        this.reader = Thread.ofVirtual().unstarted(() -> readFrom(last));
        reader.start();
    }

    @Override
    public Batch poll() throws InterruptedException {
        // Coming back before the server has answered would count as a recovery.
        answered.await();
        var envelopes = new ArrayList<Envelope>();
        long bytes = 0;
        Event event = waiting.poll(failure == null ? 2 : 0, TimeUnit.SECONDS);
        while (event != null) {
            lastTaken = event.id() == null ? lastTaken : event.id();
            if (event.data().length > 0) {
                room.release(weight(event));
                bytes += event.data().length;
                envelopes.add(Envelope.of(idOf(event), event.data(), name));
            }
            event = endpoint.hasRoom(envelopes.size(), bytes) ? waiting.poll() : null;
        }
        if (envelopes.isEmpty() && waiting.isEmpty()) {
            requireAlive();
        }
        return new Batch(envelopes);
    }

    @Override
    public void acknowledge(Batch batch) {
        if (lastTaken != null) {
            endpoint.cursors().save(endpoint.getPolicy(), name, 0, 0, lastTaken, false);
        }
        lastHeard = Instant.now();
    }

    @Override
    public void wake() {
        waiting.add(NUDGE);
        answered.countDown();
    }

    @Override
    public void close() {
        reader.interrupt();
        client.shutdownNow();
    }

    private void requireAlive() {
        Exception error = failure;
        if (error instanceof Failure.BadData) {
            throw endpoint.unreadable(Failure.describe(error));
        } else if (error != null) {
            throw new Failure.Outage(endpoint.describe(), error);
        } else if (ended) {
            endpoint.activity().end("from " + endpoint.describe());
        } else if (lastHeard.plus(LONGEST_SILENCE).isBefore(Instant.now())) {
            lastHeard = Instant.now();
            hangUp();
        }
    }

    /** The reader then connects again. */
    private void hangUp() {
        IOUtils.closeQuietly(body);
    }

    private void readFrom(String savedId) {
        String lastId = savedId;
        Duration pause = RECONNECT;
        try {
            for (InputStream in = connect(lastId); in != null; in = connect(lastId)) {
                var parser = new EventParser(in, () -> lastHeard = Instant.now());
                lastId = read(parser, lastId);
                hangUp();
                pause = parser.retry().orElse(pause);
                Thread.sleep(pause);
            }
            ended = true;
        } catch (ConnectException _) {
            failure = new IOException("the server cannot be reached");
        } catch (IOException | InterruptedException | RuntimeException e) {
            failure = e;
        }
        wake();
    }

    /** Null if the server says that there is no more. */
    private @Nullable InputStream connect(String lastId) throws IOException, InterruptedException {
        var resumed = HttpRequest.newBuilder(request, (_, _) -> true);
        if (!lastId.isEmpty()) {
            // The client takes a header as Latin-1, and the standard asks for UTF-8.
            resumed.header("Last-Event-ID", new String(lastId.getBytes(UTF_8), ISO_8859_1));
        }
        HttpResponse<InputStream> response = client.send(resumed.build(), HttpResponse.BodyHandlers.ofInputStream());
        body = response.body();
        String type = response.headers().firstValue("Content-Type").orElse("no content type");
        if (response.statusCode() == 204) {
            return null;
        }
        if (response.statusCode() != 200 || !type.toLowerCase(Locale.ROOT).startsWith("text/event-stream")) {
            throw new IOException("the server answers " + response.statusCode() + " with " + type);
        }
        answered.countDown();
        return response.body();
    }

    /** Gives the last id once the connection has ended, cleanly or not. */
    private String read(EventParser parser, String lastId) throws InterruptedException {
        String last = lastId;
        try {
            for (Event event = parser.next(); event != null; event = parser.next()) {
                room.acquire(weight(event));
                waiting.add(event);
                last = requireNonNullElse(event.id(), last);
            }
        } catch (IOException _) {
            // Connecting again shows whether the server is down.
        }
        return last;
    }

    private static String idOf(Event event) {
        String id = event.id();
        return id == null || id.isEmpty() ? Ids.ofContent(event.data()) : Ids.fit("event:" + id);
    }

    private static int weight(Event event) {
        return event.data().length == 0 ? 0 : Math.clamp(event.data().length, LIGHTEST_EVENT, Limits.BATCH_BYTES);
    }
}
