package dev.fuze.component.ingest;

import dev.fuze.component.FailureStreaks;
import dev.fuze.component.Ledger;
import dev.fuze.cypher.ServerVersion;
import dev.fuze.graph.Graph;
import dev.fuze.message.Batch;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import dev.fuze.policy.ingest.Format;
import dev.fuze.policy.ingest.RecordDecoder;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** The work of {@code fuze:ingest}. Several partitions' threads may call it at once. */
final class Ingest {

    private record Prepared(ServerVersion server, RecordWriter<?> writer, Turns turns) {}

    private final IngestEndpoint endpoint;
    private final Format format;
    private final RecordReader reader;
    private final Ledger ledger;
    private final FailureStreaks streaks;
    private final Optional<Publication> publication;
    private final boolean givesEntities;
    private @Nullable Prepared prepared;

    Ingest(IngestEndpoint endpoint, Format format, List<RecordDecoder> decoders, String owner, boolean givesEntities) {
        String policy = endpoint.getPolicy();
        this.endpoint = endpoint;
        this.format = format;
        this.reader = new RecordReader(format, decoders);
        this.ledger = new Ledger(owner, Ids.digest(Json.bytes(format)), endpoint.activity());
        this.streaks = new FailureStreaks(endpoint.activity());
        this.givesEntities = givesEntities;
        this.publication = Optional.ofNullable(format.model())
                .map(model -> new Publication(
                        endpoint.live(),
                        policy,
                        Ids.digest(owner).substring(0, 6),
                        new GraphBuilderJson(policy.substring(policy.indexOf('/') + 1), model)));
    }

    Batch apply(Graph graph, Batch batch, Exchange exchange) throws InterruptedException {
        if (batch.isEmpty()) {
            return batch;
        }
        streaks.requireNotHalted();
        Prepared plan = prepare(graph);
        var write = new BatchWrite<>(endpoint, plan.writer(), reader, batch);
        var committed = write.run(
                graph,
                plan.turns(),
                ledger.open(batch, exchange),
                some -> publication.ifPresent(to -> to.toFeed(some)));
        write.recordIn(streaks);
        streaks.haltIfLong();
        return publication
                .filter(_ -> givesEntities)
                .map(to -> to.toMessages(committed))
                .orElse(Batch.EMPTY);
    }

    private synchronized Prepared prepare(Graph graph) {
        if (prepared == null || !prepared.server().equals(graph.version())) {
            try {
                RecordWriter<?> writer = RecordWriter.of(format, graph);
                prepared = new Prepared(graph.version(), writer, new Turns(writer.prepare(graph)));
            } catch (Failure.BadData e) {
                String cause = "the format cannot be used: " + e.getMessage();
                endpoint.activity().halt(cause);
                throw new Failure.Outage(cause);
            }
        }
        return prepared;
    }
}
