package dev.fuze.standing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.broker.BrokerUris;
import dev.fuze.component.Deliveries;
import dev.fuze.component.FuzeEndpoint;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.Routes;
import dev.fuze.component.ingest.SourceConnections;
import dev.fuze.component.standing.Changes;
import dev.fuze.component.standing.ResultsEndpoint;
import dev.fuze.message.Json;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.StandingPolicy;
import dev.fuze.policy.Trigger;
import dev.fuze.policy.standing.Output;
import dev.fuze.policy.standing.PostToEndpoint;
import dev.fuze.policy.standing.WriteToKafka;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.camel.model.RouteDefinition;
import org.jspecify.annotations.Nullable;

/** Compiles one standing query: changes, pattern, results, and a multicast to the outputs. */
final class StandingRoutes {

    private static final int CHECK_TRIGGER_EVERY_MILLIS = 5000;

    private final PolicyId id;
    private final StandingPolicy policy;
    private final Settings settings;
    private final Routes routes;

    private StandingRoutes(PolicyId id, StandingPolicy policy, Settings settings) {
        this.id = id;
        this.policy = policy;
        this.settings = settings;
        this.routes = new Routes(id.slug());
    }

    static List<RouteDefinition> compile(PolicyId id, StandingPolicy policy, Settings settings) {
        var compiler = new StandingRoutes(id, policy, settings);
        compiler.addOutputs();
        compiler.addMatching();
        return compiler.routes.definitions();
    }

    static Set<String> lanes(StandingPolicy policy) {
        var lanes = new HashSet<>(Set.of(Changes.LANE, Changes.PROPAGATION_LANE, ResultsEndpoint.LANE));
        policy.outputs().forEach((name, output) -> {
            List<Output> chain = output.chain();
            IntStream.range(0, chain.size())
                    .filter(depth -> !(chain.get(depth) instanceof Output.Drop))
                    .forEach(depth -> lanes.add(lane(name, depth)));
        });
        return lanes;
    }

    static List<Trigger> triggers(PolicyId id, StandingPolicy policy) {
        return List.of(Changes.trigger(id, policy.pattern().parse()));
    }

    private static String lane(String output, int depth) {
        return "output " + output + "/andThen".repeat(depth);
    }

    private void addMatching() {
        routes.named("match")
                .to(onDatabase("match")
                        .with("pattern", policy.pattern().query())
                        .with("patternMode", policy.pattern().mode())
                        .with("includeCancellations", policy.includeCancellations())
                        .text());
        routes.from("changes", step("backlog").with("lanePrefix", Changes.LANE).text())
                .to(routes.direct("match"));
        // The matches of an earlier pattern are cancelled now, and not only at the next change.
        routes.from("start", routes.timer("start") + "&repeatCount=1").to(routes.direct("match"));
        routes.from("trigger", routes.timer("trigger") + "&period=" + CHECK_TRIGGER_EVERY_MILLIS)
                .to(onDatabase("triggers")
                        .with("definitions", new String(Json.bytes(triggers(id, policy)), UTF_8))
                        .text());
    }

    private void addOutputs() {
        Deliveries.addParking(routes, id);
        List<String> outputs = policy.outputs().entrySet().stream()
                .flatMap(output -> addOutput(output.getKey(), output.getValue(), 0).stream())
                .toList();
        RouteDefinition results = routes.from("results", backlog(ResultsEndpoint.LANE))
                .to(step("results").text());
        if (!outputs.isEmpty()) {
            var multicast = results.multicast().parallelProcessing(outputs.size() > 1);
            outputs.forEach(multicast::to);
        }
    }

    /** Adds an output's routes, and gives the URI that calls them. */
    private Optional<String> addOutput(String outputName, @Nullable Output output, int depth) {
        String lane = lane(outputName, depth);
        String name = PolicyId.slug(lane);
        switch (output) {
            case null -> {
                return Optional.empty();
            }
            case Output.Drop _ -> {
                return Optional.empty();
            }
            case Output.CypherQuery query -> {
                Optional<String> next = addOutput(outputName, query.andThen(), depth + 1);
                RouteDefinition enrich = fromStore(name, lane, enrich(lane, query));
                next.ifPresent(enrich::to);
                return Optional.of(routes.direct(name));
            }
            case PostToEndpoint post -> fromStore(name, lane, post(lane, post));
            case Output.PrintToStandardOut _ ->
                Deliveries.deliver(routes, name, id, lane, step("print").text());
            case Output.WriteToFile file ->
                Deliveries.deliver(
                        routes,
                        name,
                        id,
                        lane,
                        step("append").with("path", file.path()).text());
            case Output.WriteToBroker broker ->
                toBroker(name, lane, BrokerUris.destination(broker.endpoint(), id.toString()));
            case WriteToKafka kafka -> toBroker(name, lane, topic(kafka));
        }
        if (!output.bare()) {
            return Optional.of(routes.direct(name));
        }
        boolean onlyPositive = output instanceof PostToEndpoint post && post.onlyPositiveMatchData();
        routes.named(name + "-bare")
                .to(step("bare").with("onlyPositive", onlyPositive).text())
                .to(routes.direct(name));
        return Optional.of(routes.direct(name + "-bare"));
    }

    private void toBroker(String name, String lane, String uri) {
        Deliveries.deliver(routes, name, id, lane, uri);
        Deliveries.declare(routes, name, uri);
    }

    /** For a step that may be slow, or get halfway through a batch: it works off its lane, and holds up no other output. */
    private RouteDefinition fromStore(String name, String lane, String uri) {
        routes.named(name).to(backlog(lane));
        return routes.from(name + "-backlog", backlog(lane)).to(uri);
    }

    private String enrich(String lane, Output.CypherQuery query) {
        return onDatabase("enrich")
                .with("name", lane)
                .with("query", query.query())
                .with("parameter", query.parameter())
                .with("bare", query.bare())
                .text();
    }

    private String post(String lane, PostToEndpoint post) {
        String setting = "fuze.passwords." + id.slug() + "." + PolicyId.slug(lane);
        settings.put(setting, new String(Json.bytes(post), UTF_8));
        return step("post").with("name", lane).with("outputSetting", setting).text();
    }

    private String topic(WriteToKafka kafka) {
        return EndpointUri.of("fuze-kafka", kafka.topic())
                .with("connection", new SourceConnections(settings).of(kafka.cluster()))
                .with("policy", id)
                .text();
    }

    private String backlog(String lane) {
        return step("backlog").with("lane", lane).text();
    }

    private EndpointUri onDatabase(String step) {
        return GraphEndpoint.on(step(step), id, policy.neo4jCredentials());
    }

    private EndpointUri step(String step) {
        return FuzeEndpoint.uri(step, id);
    }
}
