package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.cypher.Paths;
import dev.fuze.graph.JsonParameter;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.policy.Documents;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.runtime.Streams;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Quine's ingest and query API, and the entities around a node of a graph model. */
record IngestOperations(Streams streams) {

    /** The body of a query. */
    public record CypherQuery(String text, @Nullable Map<String, Object> parameters) {}

    void addTo(ApiComponent api) {
        Map.<String, Function<Request, Object>>of(
                        "createStream", this::create,
                        "listStreams", _ -> streams.all(),
                        "getStream", request -> streams.get(request.require("name")),
                        "pauseStream", request -> streams.pause(request.require("name")),
                        "startStream", request -> streams.start(request.require("name")),
                        "deleteStream", request -> streams.delete(request.require("name")),
                        "neighbourhood", this::neighbourhood,
                        "queryCypher", this::query)
                .forEach((name, operation) -> api.add(name, request -> operation.apply(request.inDefaultNamespace())));
    }

    private Answer create(Request request) {
        streams.create(request.require("name"), request.body());
        return Answer.empty(200);
    }

    private Object neighbourhood(Request request) {
        return streams.neighbourhood(
                request.require("name"),
                request.require("type"),
                request.all("key"),
                (int) request.number("depth", 1, 0, 100),
                (int) request.number("limit", 20_000, 1, 100_000));
    }

    /** As in Quine, a body that is no JSON object is the statement itself. */
    private Answer query(Request request) {
        if (request.find("at-time").isPresent()) {
            throw new InvalidDocumentException("at-time", "is not supported: Neo4j keeps no history");
        }
        String text = new String(request.body(), UTF_8);
        var parameters = new HashMap<String, @Nullable Object>();
        if (text.stripLeading().startsWith("{")) {
            ObjectNode body = Documents.parse(request.body());
            text = Documents.read(body, CypherQuery.class).text();
            try {
                body.path("parameters")
                        .forEachEntry((name, value) ->
                                parameters.put(name, JsonParameter.read(Json.bytes(value), Paths.WHOLE)));
            } catch (Failure.BadData e) {
                throw new InvalidDocumentException("parameters", Failure.describe(e));
            }
        }
        return new Answer(200, "application/json", streams.query(text, parameters));
    }
}
