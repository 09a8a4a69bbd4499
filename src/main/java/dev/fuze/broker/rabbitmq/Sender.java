package dev.fuze.broker.rabbitmq;

import com.rabbitmq.client.Connection;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Unroutable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One connection of a sink: declares what each batch needs, then publishes it. One thread uses it. */
final class Sender {

    private static final int BINDINGS_REMEMBERED = 10_000;

    private final FuzeRabbitMqEndpoint endpoint;
    private final Runnable onProgress;
    private final Connection connection;
    private final Topology topology;
    private final Publisher publisher;
    private final Set<Binding> bound = new HashSet<>();
    private volatile @Nullable String blocked;

    Sender(FuzeRabbitMqEndpoint endpoint, Runnable onProgress) {
        this.endpoint = endpoint;
        this.onProgress = onProgress;
        this.connection = endpoint.connections().open("to " + endpoint.describe());
        this.topology = new Topology(connection);
        this.publisher = new Publisher(connection, onProgress);
        connection.addBlockedListener(reason -> blocked = reason, () -> blocked = null);
    }

    boolean isOpen() {
        return connection.isOpen();
    }

    /** Why the broker has stopped reading from this connection, if it has. */
    @Nullable
    String blockedBecause() {
        return isOpen() ? blocked : null;
    }

    List<Rejection> send(Batch batch) throws IOException, InterruptedException {
        var refused = new ArrayList<Rejection>();
        if (batch.isEmpty()) {
            declare(endpoint.binding(), true);
        }
        List<Publication> returned = publish(batch.envelopes(), refused);
        if (returned.stream().anyMatch(one -> one.binding().queue() != null)) {
            // Their binding was deleted.
            bound.clear();
            returned = publish(envelopesOf(returned), refused);
        }
        if (returned.isEmpty() || endpoint.isAllowUnroutable()) {
            return refused;
        }
        throw new Unroutable(
                "%s: no queue is bound for the routing key '%s'"
                        .formatted(
                                endpoint.describe(),
                                returned.getFirst().binding().routingKey()),
                withRefused(batch, returned, refused));
    }

    void close() {
        connection.abort(Connections.CLOSE_MILLIS);
    }

    /** Returns what reached no queue. */
    private List<Publication> publish(List<Envelope> envelopes, List<Rejection> refused)
            throws IOException, InterruptedException {
        Publisher.Outcome outcome = publisher.publish(prepare(envelopes, refused));
        refused.addAll(outcome.refused());
        return outcome.unroutable();
    }

    /** Every batch looks, because a deleted queue causes no return while another queue is bound. */
    private List<Publication> prepare(List<Envelope> envelopes, List<Rejection> refused)
            throws IOException, InterruptedException {
        if (bound.size() > BINDINGS_REMEMBERED) {
            bound.clear();
        }
        Binding usual = endpoint.binding();
        var seen = new HashSet<Binding>();
        var publications = new ArrayList<Publication>(envelopes.size());
        for (Envelope envelope : envelopes) {
            try {
                Publication one = Publication.of(envelope, usual);
                if (!seen.contains(one.binding())) {
                    declare(one.binding(), !bound.contains(one.binding()));
                    seen.add(one.binding());
                }
                publications.add(one);
            } catch (Failure.BadData e) {
                refused.add(new Rejection(envelope, e));
            }
        }
        return publications;
    }

    private void declare(Binding binding, boolean bind) throws IOException, InterruptedException {
        try (Topology lasting =
                binding.isExclusive() ? new Topology(endpoint.connections().shared()) : null) {
            (lasting == null ? topology : lasting).ensure(binding, bind);
        } catch (Failure.BadData e) {
            // What is wrong with the endpoint itself is not the fault of any message.
            throw binding.equals(endpoint.binding()) ? new Failure.Outage(Failure.describe(e)) : e;
        }
        bound.add(binding);
        onProgress.run();
    }

    /** The caller takes all others for confirmed, so the refused must come back too, to be refused again later. */
    private static List<Envelope> withRefused(Batch batch, List<Publication> returned, List<Rejection> refused) {
        Set<Envelope> unsent = Collections.newSetFromMap(new IdentityHashMap<>());
        unsent.addAll(envelopesOf(returned));
        refused.forEach(rejection -> unsent.add(rejection.envelope()));
        return batch.envelopes().stream().filter(unsent::contains).toList();
    }

    private static List<Envelope> envelopesOf(List<Publication> publications) {
        return publications.stream().map(Publication::envelope).toList();
    }
}
