package dev.fuze.component.standing;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Sink;
import dev.fuze.policy.standing.PostToEndpoint;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Posts messages one after another. It follows no redirect, which could take the headers to another server. */
final class HttpSink implements Sink {

    private static final Duration TO_CONNECT = Duration.ofSeconds(5);
    private static final Duration TO_ANSWER = Duration.ofSeconds(30);

    /** The statuses that blame this body. Any other may pass, or be the fault of the output's definition. */
    private static final Set<Integer> REFUSALS = Set.of(400, 413, 422);

    private final Supplier<PostToEndpoint> target;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TO_CONNECT)
            .build();

    /** The answers so far to a batch that has not got through, so that its next attempt goes on where this one ended. */
    private final Map<String, Integer> answered = new HashMap<>();

    HttpSink(Supplier<PostToEndpoint> target) {
        this.target = target;
    }

    @Override
    public synchronized List<Rejection> send(Batch batch) throws InterruptedException {
        PostToEndpoint output = target.get();
        var rejections = new ArrayList<Rejection>();
        for (Envelope message : batch.envelopes()) {
            Integer status = answered.get(message.id());
            if (status == null) {
                status = post(output, message);
                answered.put(message.id(), status);
            }
            if (REFUSALS.contains(status)) {
                rejections.add(new Rejection(
                        message, new Failure.BadData("Fuze.Refused", output.server() + " answered " + status)));
            }
        }
        answered.clear();
        return rejections;
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private int post(PostToEndpoint output, Envelope message) throws InterruptedException {
        var request = HttpRequest.newBuilder(URI.create(output.url()))
                .header("Content-Type", "application/json")
                .header(Ids.HEADER, message.id())
                .POST(HttpRequest.BodyPublishers.ofByteArray(requireNonNullElse(message.body(), new byte[0])));
        output.headers().forEach(request::setHeader);
        var answer = http.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
        try {
            // The request's own timeout would not cover a body that never ends.
            int status = answer.get(TO_ANSWER.toSeconds(), TimeUnit.SECONDS).statusCode();
            if (status / 100 != 2 && !REFUSALS.contains(status)) {
                throw new Failure.Outage(output.server() + " answered " + status);
            }
            return status;
        } catch (TimeoutException _) {
            throw new Failure.Outage(output.server() + " did not answer in " + TO_ANSWER.toSeconds() + " seconds");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ConnectException
                    ? new Failure.Outage(output.server() + " cannot be reached")
                    : new Failure.Outage(output.server(), e);
        } finally {
            answer.cancel(true);
        }
    }
}
