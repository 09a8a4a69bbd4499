package dev.fuze.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.broker.BrokerUris;
import dev.fuze.cypher.Query;
import dev.fuze.pipeline.BatchEndpoint;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.DistributionPolicy;
import dev.fuze.policy.ForwardingRule;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.Policy;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.policy.StandingPolicy;
import dev.fuze.policy.Trigger;
import dev.fuze.policy.TriggerPolicy;
import dev.fuze.policy.Worker;
import dev.fuze.policy.WorkerPolicy;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.policy.ingest.GraphModel;
import dev.fuze.policy.ingest.IngestOutput;
import dev.fuze.policy.ingest.IngestSource;
import dev.fuze.policy.ingest.KafkaIngest;
import dev.fuze.policy.ingest.SourceSecrets;
import dev.fuze.policy.standing.Output;
import dev.fuze.policy.standing.PostToEndpoint;
import dev.fuze.policy.standing.WriteToKafka;
import dev.fuze.runtime.Outline.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Puts each kind of policy into words: sources, step, destinations. */
public final class Outlines {

    private final CamelContext camel;

    public Outlines(CamelContext camel) {
        this.camel = camel;
    }

    public Outline of(SavedPolicy saved) {
        Policy policy = saved.policy();
        Map<String, Object> notes = requireNonNullElse(policy.metadata(), Map.of());
        return new Outline(
                saved.id().toString(),
                policy.kind(),
                saved.status(),
                notes.get("displayName"),
                notes.get("description"),
                policy instanceof IngestPolicy stream
                        && stream.format().model() != null
                        && saved.id().cluster().equals("default"),
                policy instanceof WriterPolicy writer
                        && !writer.changeEndpoints().isEmpty(),
                flows(policy));
    }

    List<Flow> flows(Policy policy) {
        return switch (policy) {
            case DistributionPolicy distribution ->
                IntStream.range(0, distribution.forwardingRules().size())
                        .mapToObj(rule -> flow(distribution, rule))
                        .toList();
            case TriggerPolicy triggers ->
                triggers.triggers().stream()
                        .map(trigger -> flow(triggers, trigger))
                        .toList();
            case WorkerPolicy workers ->
                workers.workers().entrySet().stream()
                        .map(worker -> flow(worker.getKey(), worker.getValue(), workers.databaseOf(worker.getValue())))
                        .toList();
            case StandingPolicy standing -> List.of(flow(standing));
            case WriterPolicy writer -> flows(writer);
            case IngestPolicy stream -> List.of(flow(stream));
        };
    }

    private Flow flow(DistributionPolicy policy, int number) {
        ForwardingRule rule = policy.forwardingRules().get(number);
        return new Flow(
                places(List.of(policy.listeningBrokerEndpoint())),
                "Rule " + number + (rule.cypher() == null ? " forwards all" : ""),
                rule.cypher(),
                places(rule.multicast().brokers()));
    }

    private static Flow flow(TriggerPolicy policy, Trigger trigger) {
        boolean sends = Query.analyse(trigger.triggerCypher()).procedures().contains("apoc.broker.send");
        return new Flow(
                policy.instances().entrySet().stream()
                        .filter(instance -> trigger.appliesTo(instance.getKey()))
                        .map(instance -> database(instance.getValue()))
                        .toList(),
                "Trigger " + trigger.triggerName() + ", " + trigger.phase(),
                trigger.triggerCypher(),
                List.of(sends ? "Brokers, through the relay" : "The same database"));
    }

    private Flow flow(String name, Worker worker, @Nullable Credentials database) {
        List<String> sources = switch (worker.triggerType()) {
            case BROKER -> places(worker.sources());
            case FIXED_RATE -> List.of("Every " + worker.fixedRate().text());
            case FIXED_DELAY -> List.of(worker.fixedDelay().text() + " after each run");
        };
        return new Flow(
                sources,
                "Worker " + name,
                worker.cypher(),
                worker.destinations().isEmpty() ? List.of(database(database)) : places(worker.destinations()));
    }

    private Flow flow(StandingPolicy policy) {
        return new Flow(
                List.of(database(policy.neo4jCredentials())),
                "Watches for a pattern",
                policy.pattern().query(),
                Stream.concat(policy.outputs().values().stream().flatMap(this::place), Stream.of("Live clients"))
                        .toList());
    }

    private Stream<String> place(Output output) {
        return switch (output) {
            case Output.CypherQuery query ->
                query.andThen() != null
                        ? place(query.andThen()).map(place -> place + ", after a query")
                        : Stream.of("A query");
            case Output.WriteToBroker broker -> places(List.of(broker.endpoint())).stream();
            case WriteToKafka kafka -> Stream.of("Kafka topic " + kafka.topic());
            case PostToEndpoint post -> Stream.of("POST to " + post.server());
            case Output.WriteToFile file -> Stream.of("The file " + file.path());
            case Output.PrintToStandardOut _ -> Stream.of("Standard output");
            case Output.Drop _ -> Stream.empty();
        };
    }

    private List<Flow> flows(WriterPolicy policy) {
        List<String> database = List.of(database(policy.defaultNeo4jCredentials()));
        var requests = new Flow(
                Stream.concat(Stream.of("REST requests"), places(policy.requestEndpoints()).stream())
                        .toList(),
                "Runs each request",
                null,
                database);
        List<String> changes = places(policy.changeEndpoints());
        return changes.isEmpty()
                ? List.of(requests)
                : List.of(new Flow(changes, "Applies each change", null, database), requests);
    }

    private Flow flow(IngestPolicy stream) {
        var destinations = new ArrayList<>(List.of(database(stream.neo4jCredentials())));
        for (IngestOutput output : stream.outputs()) {
            destinations.addAll(
                    switch (output) {
                        case IngestOutput.WriteToBroker(var endpoint) -> places(List.of(endpoint));
                        case IngestOutput.WriteToFile(var path) -> List.of("The file " + path);
                    });
        }
        GraphModel model = stream.format().model();
        String step = model == null
                ? "Ingest query"
                : model.nodes().stream()
                        .map(GraphModel.NodeType::name)
                        .collect(Collectors.joining(", ", "Model of ", ""));
        return new Flow(sources(stream.ingestSource()), step, stream.format().query(), destinations);
    }

    private List<String> sources(IngestSource source) {
        return switch (source) {
            case IngestSource.BrokerIngest(var endpoint) -> places(List.of(endpoint));
            case KafkaIngest kafka ->
                kafka.topicNames().stream().map(topic -> "Kafka topic " + topic).toList();
            case IngestSource.SQSIngest sqs ->
                List.of("SQS queue " + sqs.queueUrl().replaceFirst(".*/", ""));
            case IngestSource.ServerSentEventsIngest(var url) ->
                List.of("The event stream " + SourceSecrets.maskUrl(url));
            case IngestSource.FileIngest file -> List.of("The file " + file.path());
            case IngestSource.S3Ingest s3 -> List.of("The S3 object " + s3.bucket() + "/" + s3.key());
            case IngestSource.NumberIteratorIngest _ -> List.of("The numbers");
        };
    }

    private static String database(@Nullable Credentials credentials) {
        return credentials == null ? "The default database" : "Neo4j at " + credentials;
    }

    /** Asks each endpoint for its own words. It is never started, and Camel does not keep it. */
    private List<String> places(List<BrokerEndpoint> endpoints) {
        var places = new ArrayList<String>();
        for (BrokerEndpoint endpoint : endpoints) {
            String uri = BrokerUris.destination(endpoint, "outline");
            try {
                var component = camel.getComponent(uri.substring(0, uri.indexOf(':')));
                places.add(((BatchEndpoint) component.createEndpoint(uri)).describe());
            } catch (Exception _) {
                // The policy's status tells why such an endpoint cannot start.
                places.add(endpoint.address());
            }
        }
        return places;
    }
}
