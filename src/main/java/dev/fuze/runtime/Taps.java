package dev.fuze.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.fuze.broker.BrokerAccess;
import dev.fuze.broker.BrokerUris;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.pipeline.Source;
import dev.fuze.policy.Broker;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.InvalidDocumentException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Lets an operator send to a broker and read from one, over Fuze's connections. */
public final class Taps implements AutoCloseable {

    /** What to send, and where. */
    public record Sending(BrokerEndpoint endpoint, List<BrokerMessage> messages) {}

    /** The broker has confirmed all but the refused. */
    public record Sent(int sent, List<Refusal> refused) {}

    /** A message that the broker can never take, by its place in the list. */
    public record Refusal(int index, String cause) {}

    /** What to read, and whether that may take messages from others. */
    public record Tailing(BrokerEndpoint endpoint, Boolean consume) {
        public Tailing {
            consume = requireNonNullElse(consume, false);
        }
    }

    /** What a tail gave. It may be empty. */
    public record Messages(List<BrokerMessage> messages) {}

    private static final Duration ABANDONED_AFTER = Duration.ofSeconds(30);

    private final CamelContext camel;
    private final Cache<String, Tail> tails = Caffeine.newBuilder()
            .expireAfterAccess(ABANDONED_AFTER)
            .scheduler(Scheduler.systemScheduler())
            .<String, Tail>evictionListener((_, tail, _) -> requireNonNull(tail).close())
            .build();

    public Taps(CamelContext camel) {
        this.camel = camel;
    }

    public Sent send(Sending request) {
        List<Envelope> envelopes =
                request.messages().stream().map(BrokerMessage::toEnvelope).toList();
        List<Refusal> refused = new BrokerAccess(camel, BrokerUris.destination(request.endpoint(), "send"))
                .send(new Batch(envelopes)).stream()
                        .map(rejection -> new Refusal(
                                envelopes.indexOf(rejection.envelope()), Failure.describe(rejection.cause())))
                        .toList();
        return new Sent(envelopes.size() - refused.size(), refused);
    }

    /** Gives the new tail's id. Nothing that arrives from now on is missed. */
    public String open(Tailing request) {
        String taking = whatItTakes(request.endpoint());
        if (taking != null && !request.consume()) {
            throw new InvalidDocumentException("", taking + "; agree to that with --consume");
        }
        String id = UUID.randomUUID().toString();
        tails.put(
                id,
                new Tail(new BrokerAccess(camel, BrokerUris.source(withDefaults(request.endpoint()), "tail/" + id))));
        return id;
    }

    /** Gives the same messages again until they are acknowledged. */
    public Messages next(String id, int most) {
        return new Messages(
                tail(id).next(most).envelopes().stream().map(BrokerMessage::of).toList());
    }

    public void acknowledge(String id) {
        tail(id).acknowledge();
    }

    public void close(String id) {
        tail(id).close();
        tails.invalidate(id);
    }

    @Override
    public void close() {
        tails.asMap().values().forEach(Tail::close);
        tails.invalidateAll();
    }

    private Tail tail(String id) {
        return Optional.ofNullable(tails.getIfPresent(id))
                .orElseThrow(() -> new NotFoundException("there is no such tail; one is closed after "
                        + ABANDONED_AFTER.toSeconds() + " seconds without a read"));
    }

    private static @Nullable String whatItTakes(BrokerEndpoint endpoint) {
        if (endpoint.broker() == Broker.KAFKA) {
            return endpoint.groupId() == null ? null : "reading as a consumer group takes messages from that group";
        }
        return endpoint.queue() != null
                ? "reading a queue removes its messages"
                : "reading an exchange binds a queue to it, and a message that reaches no other queue then counts as delivered";
    }

    /** A tail begins now, and an exchange is read through a queue that ends with the tail. */
    private static BrokerEndpoint withDefaults(BrokerEndpoint endpoint) {
        ObjectNode json = Json.MAPPER.valueToTree(endpoint);
        if (endpoint.broker() == Broker.KAFKA && endpoint.startPosition() == null) {
            json.put("startPosition", BrokerEndpoint.StartPosition.LATEST.name());
        } else if (endpoint.broker() == Broker.RABBITMQ && endpoint.queue() == null) {
            json.put("routingKey", requireNonNullElse(endpoint.routingKey(), "#"))
                    .put("exclusive", true)
                    .put("autoDelete", true)
                    .put("durable", false);
        }
        return Json.MAPPER.convertValue(json, BrokerEndpoint.class);
    }

    /** A source, which takes one caller at a time. */
    private static final class Tail {
        private final BrokerAccess broker;
        private final Source source;
        private Batch given = Batch.EMPTY;

        Tail(BrokerAccess broker) {
            this.broker = broker;
            this.source = broker.open();
        }

        synchronized Batch next(int most) {
            if (given.isEmpty()) {
                given = broker.poll(source, most);
            }
            return given;
        }

        synchronized void acknowledge() {
            if (!given.isEmpty()) {
                source.acknowledge(given);
                given = Batch.EMPTY;
            }
        }

        void close() {
            source.wake();
            synchronized (this) {
                source.close();
            }
        }
    }
}
