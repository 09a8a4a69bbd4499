package dev.fuze.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.component.FuzeComponent;
import dev.fuze.component.Plugin;
import dev.fuze.component.ingest.Feed;
import dev.fuze.component.standing.Changes;
import dev.fuze.component.standing.ResultsEndpoint;
import dev.fuze.message.Json;
import dev.fuze.policy.Documents;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Passwords;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyStatus;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.policy.StandingPolicy;
import dev.fuze.policy.standing.Output;
import dev.fuze.policy.standing.OutputSecrets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Standing policies as Quine shows its standing queries. They are the policies of the cluster "default". */
public final class StandingQueries {

    private static final String CLUSTER = "default";

    private final FuzeComponent fuze;
    private final Policies policies;

    StandingQueries(FuzeComponent fuze, Policies policies) {
        this.fuze = fuze;
        this.policies = policies;
    }

    public synchronized void create(String name, byte[] definition) {
        var id = new PolicyId(CLUSTER, name);
        if (policies.find(id).isPresent()) {
            throw new InvalidDocumentException("", "the name " + name + " is taken");
        }
        StandingPolicy policy = Documents.read(Documents.parse(definition), StandingPolicy.class);
        // The answer promises that later writes are seen, which takes a database that is up.
        Plugin.instance(fuze.graphs().of(policy.neo4jCredentials()));
        fuze.store().matches().clear(id.toString());
        policies.save(
                id, Json.bytes(Json.MAPPER.<ObjectNode>valueToTree(policy).put("status", PolicyStatus.ACTIVE.name())));
    }

    public List<ObjectNode> all() {
        return standing()
                .filter(saved -> saved.id().cluster().equals(CLUSTER))
                .map(this::registered)
                .toList();
    }

    public ObjectNode get(String name) {
        return registered(saved(name));
    }

    public synchronized ObjectNode delete(String name) {
        ObjectNode last = get(name);
        policies.delete(saved(name).id());
        return last;
    }

    public synchronized void addOutput(String name, String outputName, byte[] definition) {
        var outputs = new LinkedHashMap<>(policy(saved(name)).outputs());
        if (outputs.put(outputName, Documents.read(Documents.parse(definition), Output.class)) != null) {
            throw new InvalidDocumentException("", "the output name " + outputName + " is taken");
        }
        setOutputs(name, outputs);
    }

    public synchronized JsonNode deleteOutput(String name, String outputName) {
        var outputs = new LinkedHashMap<>(policy(saved(name)).outputs());
        Output deleted = outputs.remove(outputName);
        if (deleted == null) {
            throw new NotFoundException("the standing query " + name + " has no output " + outputName);
        }
        setOutputs(name, outputs);
        return OutputSecrets.maskOutput(Json.MAPPER.valueToTree(deleted));
    }

    /** Applies one query, or every active one, to the stored data. The request is durable when this returns. */
    public void propagate(Optional<String> name) {
        name.map(one -> Stream.of(saved(one)))
                .orElseGet(() -> standing().filter(SavedPolicy::isActive))
                .forEach(saved -> fuze.store().backlogs().append(saved.id().toString(), Changes.ofEverything()));
    }

    public Feed feed(String name) {
        return fuze.liveResults().of(saved(name).id().toString()).feed();
    }

    private void setOutputs(String name, Map<String, Output> outputs) {
        SavedPolicy saved = saved(name);
        policies.save(saved.id(), Json.bytes(policy(saved).withOutputs(outputs)));
    }

    private ObjectNode registered(SavedPolicy saved) {
        String id = saved.id().toString();
        long waiting = fuze.store().backlogs().size(id, ResultsEndpoint.LANE);
        ObjectNode shown = Json.MAPPER
                .createObjectNode()
                .put("name", saved.id().name())
                .put(
                        "internalId",
                        UUID.nameUUIDFromBytes((id + saved.createdAt()).getBytes(UTF_8))
                                .toString());
        shown.setAll(Passwords.mask(Json.MAPPER.<ObjectNode>valueToTree(saved.policy()))
                .remove(List.of("metadata")));
        shown.putObject("stats").putPOJO("local", fuze.liveResults().of(id).stats(waiting));
        return shown;
    }

    private Stream<SavedPolicy> standing() {
        return policies.all().stream().filter(saved -> saved.policy() instanceof StandingPolicy);
    }

    private SavedPolicy saved(String name) {
        return policies.find(new PolicyId(CLUSTER, name))
                .filter(saved -> saved.policy() instanceof StandingPolicy)
                .orElseThrow(() -> new NotFoundException("there is no standing query " + name));
    }

    private static StandingPolicy policy(SavedPolicy saved) {
        return (StandingPolicy) saved.policy();
    }
}
