package dev.fuze.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.fuze.message.Json;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Calls a Fuze, and holds each request and answer against its own OpenAPI document. */
public record Contract(Api api, JsonNode document) {

    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    public Contract(Api api) {
        this(api, api.get("/openapi.json").ok());
    }

    public static List<String> faults(JsonNode schema, JsonNode value) {
        return SCHEMAS.getSchema(schema).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    /** The call is a method and a path of the document, with any query. The values fill the path's parameters. */
    public JsonNode call(int expectedStatus, String call, @Nullable Object body, String... values) {
        String[] parts = call.split(" ");
        String template = (parts[1].startsWith("/") ? "" : "/1.0/fuze/") + parts[1];
        JsonNode operation =
                document.path("paths").path(template.replaceFirst("\\?.*", "")).path(parts[0].toLowerCase(Locale.ROOT));
        assertThat(operation).as(call).isNotEmpty();
        if (body != null && expectedStatus < 300) {
            assertFits(
                    call,
                    operation.path("requestBody"),
                    body instanceof String text
                            ? Json.read(text.getBytes(UTF_8), JsonNode.class)
                            : Json.MAPPER.valueToTree(body));
        }

        Api.Reply reply =
                api.call(parts[0], template.replaceAll("\\{\\w+}", "%s").formatted((Object[]) values), body);

        assertThat(reply.status()).as(reply.text()).isEqualTo(expectedStatus);
        JsonNode responses = operation.path("responses");
        JsonNode response = responses.path(responses.has("" + expectedStatus) ? "" + expectedStatus : "default");
        if (response.path("content").has("application/json")) {
            assertFits(call, response, reply.json());
            return reply.json();
        }
        if (response.has("content")) {
            assertThat(reply.headers().get("content-type").getFirst())
                    .startsWith(response.get("content").fieldNames().next());
        } else {
            assertThat(reply.text()).isEmpty();
        }
        return Json.MAPPER.missingNode();
    }

    private void assertFits(String call, JsonNode holder, JsonNode value) {
        ObjectNode schema = holder.at("/content/application~1json/schema").deepCopy();
        schema.set("$defs", document.at("/components/schemas"));
        JsonNode alone = Json.read(
                schema.toString().replace("#/components/schemas/", "#/$defs/").getBytes(UTF_8), JsonNode.class);
        assertThat(faults(alone, value)).as(call + " " + value).isEmpty();
    }
}
