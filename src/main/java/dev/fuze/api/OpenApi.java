package dev.fuze.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.policy.Problems;
import dev.fuze.runtime.Version;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.rest.RestDefinition;
import org.apache.camel.model.rest.VerbDefinition;
import org.apache.camel.util.FileUtil;

/** Makes the OpenAPI document from the REST routes that are loaded. A route's file gives its tag. */
record OpenApi(CamelContext camel) {

    private static final String OWN = "api:";
    private static final Pattern PATH_PARAMETER = Pattern.compile("\\{(\\w+)}");
    private static final Shape ERROR = Shape.field("error", Shape.TEXT)
            .withOptional("problems", Shape.of(Problems.Problem.class).list())
            .named("Error");

    void addTo(ApiComponent api) {
        api.add("openApi", _ -> document());
        api.add("policySchema", _ -> PolicySchema.document());
    }

    private ObjectNode document() {
        var schemas = new Schemas("#/components/schemas/");
        var operations = new Operations();
        ObjectNode document = Schemas.node().put("openapi", "3.1.0");
        document.putObject("info").put("title", "Fuze").put("version", Version.CURRENT);
        document.putArray("security").addObject().putArray("bearer");
        ObjectNode paths = document.putObject("paths");
        for (RestDefinition rest : List.copyOf(((ModelCamelContext) camel).getRestDefinitions())) {
            for (VerbDefinition verb : rest.getVerbs()) {
                if (verb.getTo() != null && verb.getTo().getUri().startsWith(OWN)) {
                    String path = requireNonNullElse(rest.getPath(), "") + verb.getPath();
                    String tag = FileUtil.onlyName(rest.getResource().getLocation());
                    Operation operation = operations.find(verb.getTo().getUri().substring(OWN.length()));
                    paths.withObjectProperty(path).set(verb.asVerb(), describe(path, tag, operation, schemas));
                }
            }
        }
        addStream(
                paths, "/sse/{name}", "ingest", "Streams a graph model's entities; * stands for every stream", schemas);
        addStream(
                paths,
                "/api/v1/query/standing/{name}/results",
                "standing",
                "Streams a standing query's results",
                schemas);
        ObjectNode components = document.putObject("components");
        components.withObject("/securitySchemes/bearer").put("type", "http").put("scheme", "bearer");
        components.set("schemas", schemas.definitions());
        return document;
    }

    /** The REST DSL cannot stream, so these have no route. */
    private static void addStream(ObjectNode paths, String path, String tag, String summary, Schemas schemas) {
        paths.putObject(path).set("get", describe(path, tag, Operation.text(summary, "text/event-stream"), schemas));
    }

    private static ObjectNode describe(String path, String tag, Operation operation, Schemas schemas) {
        ObjectNode json = Schemas.node().put("summary", operation.summary());
        json.putArray("tags").add(tag);
        if (Gate.OPEN_PATHS.contains(path)) {
            json.putArray("security");
        }
        ArrayNode parameters = json.putArray("parameters");
        List<String> inPath = PATH_PARAMETER
                .matcher(path)
                .results()
                .map(found -> found.group(1))
                .toList();
        Stream.concat(inPath.stream(), operation.query().stream())
                .distinct()
                .forEach(name -> parameters
                        .addObject()
                        .put("name", name)
                        .put("in", inPath.contains(name) ? "path" : "query")
                        .put("required", inPath.contains(name))
                        .set("schema", Schemas.typed("string")));
        if (operation.body() != null) {
            setContent(
                    json.putObject("requestBody"),
                    Operation.JSON,
                    operation.body().in(schemas));
        }
        ObjectNode responses = json.putObject("responses");
        ObjectNode success =
                responses.putObject(String.valueOf(operation.status())).put("description", "Success.");
        if (operation.answer() != null) {
            setContent(success, operation.mediaType(), operation.answer().in(schemas));
        }
        if (path.equals("/health")) {
            responses.set("503", success.deepCopy().put("description", "A policy waits, or has stopped on an error."));
        }
        setContent(responses.putObject("default").put("description", "An error."), Operation.JSON, ERROR.in(schemas));
        return json;
    }

    private static void setContent(ObjectNode holder, String mediaType, ObjectNode schema) {
        holder.putObject("content").putObject(mediaType).set("schema", schema);
    }
}
