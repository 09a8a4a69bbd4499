package dev.fuze.ingest;

import static dev.fuze.component.PolicyKind.refuseAs;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.MarkNodes;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.RouteGroup;
import dev.fuze.component.ingest.IngestEndpoint;
import dev.fuze.component.ingest.IngestFolder;
import dev.fuze.component.ingest.RecordWriter;
import dev.fuze.component.ingest.SourceConnections;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.ingest.IngestOutput;
import dev.fuze.policy.ingest.IngestSource;
import dev.fuze.store.QuarantineEntry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.model.RouteDefinition;

/** Ingest streams. */
public final class IngestKind implements PolicyKind<IngestPolicy> {

    private final FuzeComponent fuze;
    private final SourceConnections connections;
    private volatile Map<PolicyId, IngestPolicy> active = Map.of();

    public IngestKind(FuzeComponent fuze) {
        this.fuze = fuze;
        this.connections = new SourceConnections(fuze.settings());
    }

    @Override
    public Class<IngestPolicy> type() {
        return IngestPolicy.class;
    }

    @Override
    public List<RouteGroup> plan(List<Live<IngestPolicy>> policies) {
        List<Live<IngestPolicy>> running =
                policies.stream().filter(Live::running).toList();
        active = running.stream().collect(Collectors.toMap(Live::id, Live::policy));
        return running.stream()
                .map(live -> RouteGroup.of(live.id(), live.policy(), () -> compile(live.id(), live.policy())))
                .toList();
    }

    @Override
    public void verify(IngestPolicy policy) {
        switch (policy.ingestSource()) {
            case IngestSource.FileIngest file ->
                refuseAs(IngestPolicy.SOURCE + ".path", () -> folder().existing(file.path()));
            case IngestSource.SQSIngest sqs -> connections.of(sqs);
            case IngestSource.S3Ingest s3 -> connections.of(s3);
            default -> {}
        }
        for (int i = 0; i < policy.outputs().size(); i++) {
            if (policy.outputs().get(i) instanceof IngestOutput.WriteToFile(String path)) {
                refuseAs("outputs[" + i + "].path", () -> folder().resolve(path));
            }
        }
        refuseAs(
                "format.query",
                () -> RecordWriter.of(policy.format(), fuze.graphs().of(policy.neo4jCredentials())));
    }

    /** So that the constraints are there when the user is answered. The first batch tries again. */
    @Override
    public void settle(PolicyId id) {
        IngestPolicy policy = active.get(id);
        if (policy != null) {
            Graph graph = fuze.graphs().of(policy.neo4jCredentials());
            try {
                RecordWriter.of(policy.format(), graph).prepare(graph);
            } catch (Failure.BadData e) {
                fuze.monitor().of(id.toString()).halt("the format cannot be used: " + e.getMessage());
            }
        }
    }

    @Override
    public void forget(PolicyId id, IngestPolicy policy) {
        fuze.cursors().forget(id.toString());
        fuze.liveStreams().forget(id.toString());
        MarkNodes.remove(fuze.graphs().of(policy.neo4jCredentials()), IngestEndpoint.markPrefix(id.toString()));
    }

    @Override
    public Set<String> lanes(IngestPolicy policy) {
        return Stream.concat(
                        Stream.of(IngestRoutes.INBOX),
                        IngestRoutes.destinations(policy).stream()
                                .map(destination -> destination.endpoint().address()))
                .collect(Collectors.toSet());
    }

    @Override
    public Set<String> replayLanes(IngestPolicy policy, QuarantineEntry entry) {
        String lane = entry.lane().isEmpty() ? IngestRoutes.INBOX : entry.lane();
        return lanes(policy).contains(lane) ? Set.of(lane) : Set.of();
    }

    private List<RouteDefinition> compile(PolicyId id, IngestPolicy policy) {
        // Its clock starts now.
        fuze.liveStreams().stats(id.toString());
        return IngestRoutes.compile(
                id, policy, fuze.cursors().run(id.toString()), new SourceUris(id, policy, connections).all());
    }

    private IngestFolder folder() {
        return IngestFolder.of(fuze.settings());
    }
}
