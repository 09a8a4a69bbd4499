package dev.fuze.runtime;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.component.FuzeComponent;
import dev.fuze.component.ingest.AdHocQuery;
import dev.fuze.component.ingest.Feed;
import dev.fuze.component.ingest.Neighbourhood;
import dev.fuze.component.ingest.StreamStats;
import dev.fuze.cypher.InvalidCypherException;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Activity;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.policy.ingest.GraphModel;
import dev.fuze.policy.ingest.KafkaIngest;
import dev.fuze.policy.ingest.QuineSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ingest policies as Quine shows its streams. They are the policies of the cluster "default". */
public final class Streams {

    /** Quine's words. A stream resumes by itself after a restart, so none is ever Restored. */
    public enum Status {
        Running,
        Paused,
        Completed,
        Terminated,
        Failed
    }

    /** Quine's info. The message is why it failed, or what it waits for. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Info(
            @Nullable String name,
            Status status,
            @Nullable String message,
            ObjectNode settings,
            StreamStats.Snapshot stats) {

        Info with(@Nullable String newName, Status newStatus) {
            return new Info(newName, newStatus, message, settings, stats);
        }
    }

    private static final String CLUSTER = "default";

    private final FuzeComponent fuze;
    private final Policies policies;
    private final Reports reports;
    private final Set<String> beingCreated = ConcurrentHashMap.newKeySet();

    Streams(FuzeComponent fuze, Policies policies, Reports reports) {
        this.fuze = fuze;
        this.policies = policies;
        this.reports = reports;
    }

    public void create(String name, byte[] settings) {
        var id = new PolicyId(CLUSTER, name);
        if (!beingCreated.add(name)) {
            throw new InvalidDocumentException("", "the name " + name + " is taken");
        }
        try {
            if (policies.find(id).isPresent()) {
                throw new InvalidDocumentException("", "the name " + name + " is taken");
            }
            policies.save(id, QuineSettings.toPolicy(settings));
            // Asking Kafka for the backlog fixes where "latest" is, so nothing sent after the answer is missed.
            reports.of(id);
        } catch (InvalidDocumentException e) {
            throw QuineSettings.explain(e);
        } finally {
            beingCreated.remove(name);
        }
    }

    public Map<String, Info> all() {
        var all = new TreeMap<String, Info>();
        policies.all().stream()
                .filter(saved -> saved.id().cluster().equals(CLUSTER) && saved.policy() instanceof IngestPolicy)
                .map(this::info)
                .forEach(info -> all.put(requireNonNull(info.name()), info.with(null, info.status())));
        return all;
    }

    public Info get(String name) {
        return info(saved(name));
    }

    public Info pause(String name) {
        return change(name, policies::deactivate);
    }

    public Info start(String name) {
        return change(name, policies::activate);
    }

    public Info delete(String name) {
        Info last = get(name);
        policies.delete(saved(name).id());
        return List.of(Status.Running, Status.Paused).contains(last.status())
                ? last.with(name, Status.Terminated)
                : last;
    }

    /** A star stands for every stream. */
    public Feed feed(String name) {
        if (name.equals("*")) {
            return fuze.liveStreams().all();
        }
        model(name);
        return fuze.liveStreams().feed(saved(name).id().toString());
    }

    public ObjectNode neighbourhood(String name, String type, List<String> key, int depth, int limit) {
        GraphModel model = model(name);
        var node = model.node(type)
                .orElseThrow(() -> new InvalidDocumentException("type", type + " is not a node of the model"));
        if (key.size() != node.key().size()) {
            throw new InvalidDocumentException("key", "must be given once for each of " + node.key());
        }
        Graph graph = fuze.graphs().of(policy(saved(name)).neo4jCredentials());
        return refusingBadData("key", () -> new Neighbourhood(model, limit).find(graph, name, node, key, depth))
                .orElseThrow(() -> new NotFoundException("there is no " + type + " with the key " + key));
    }

    /** Runs Quine's Cypher on the default database. */
    public byte[] query(String text, Map<String, ? extends @Nullable Object> parameters) {
        return refusingBadData("text", () -> AdHocQuery.run(fuze.graphs().of(null), text, parameters));
    }

    private Info change(String name, Consumer<PolicyId> change) {
        Info before = get(name);
        if (before.status() == Status.Failed) {
            throw new InvalidDocumentException(
                    "",
                    "the stream has failed: " + before.message() + ". Once that is mended, activatePolicy resumes it");
        }
        if (before.status() != Status.Completed) {
            change.accept(saved(name).id());
        }
        return get(name);
    }

    private Info info(SavedPolicy saved) {
        IngestPolicy policy = policy(saved);
        Activity activity = fuze.monitor().of(saved.id().toString());
        int sources = policy.ingestSource() instanceof KafkaIngest kafka
                ? kafka.topicNames().size()
                : 1;
        Status status = switch (saved.status()) {
            case ACTIVE -> activity.endedParts() >= sources ? Status.Completed : Status.Running;
            case INACTIVE -> Status.Paused;
            case INACTIVE_WITH_ERROR -> Status.Failed;
        };
        return new Info(
                saved.id().name(),
                status,
                saved.error() != null ? saved.error() : Reports.inOneLine(activity.troubles()),
                QuineSettings.of(policy),
                fuze.liveStreams()
                        .stats(saved.id().toString())
                        .snapshot(status == Status.Completed || status == Status.Failed));
    }

    private GraphModel model(String name) {
        return Optional.ofNullable(policy(saved(name)).format().model())
                .orElseThrow(
                        () -> new NotFoundException("the stream " + name + " has no graph model, and so no entities"));
    }

    private SavedPolicy saved(String name) {
        return policies.find(new PolicyId(CLUSTER, name))
                .filter(saved -> saved.policy() instanceof IngestPolicy)
                .orElseThrow(() -> new NotFoundException("there is no ingest stream " + name));
    }

    private static IngestPolicy policy(SavedPolicy saved) {
        return (IngestPolicy) saved.policy();
    }

    private static <T> T refusingBadData(String field, Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure.BadData | InvalidCypherException e) {
            throw new InvalidDocumentException(field, Failure.describe(e));
        }
    }
}
