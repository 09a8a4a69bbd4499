package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.policy.Documents;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.runtime.FuzeRuntime;
import dev.fuze.runtime.Outlines;
import dev.fuze.runtime.Trials;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What helps to survey and write policies: their outlines, the examples, and a trial. */
record DraftOperations(FuzeRuntime runtime) {

    private static final List<String> TRIAL_FIELDS = List.of("policy", "message");

    void addTo(ApiComponent api) {
        var outlines = new Outlines(runtime.camel());
        api.add(
                "listPolicies",
                _ -> Map.of(
                        "policies",
                        runtime.policies().all().stream().map(outlines::of).toList()));
        api.add("examplePolicies", _ -> Map.of("examples", ExamplePolicies.all(runtime.camel())));
        api.add("tryPolicy", request -> Map.of("results", tryPolicy(request)));
    }

    private List<Trials.Result> tryPolicy(Request request) {
        ObjectNode body = Documents.parse(request.body());
        body.forEachEntry((field, _) -> {
            if (!TRIAL_FIELDS.contains(field)) {
                throw new InvalidDocumentException(field, "is not one of the fields " + TRIAL_FIELDS);
            }
        });
        String draft = textOf(body.get("policy"));
        return runtime.trials()
                .run(request.policy(), draft == null ? null : draft.getBytes(UTF_8), textOf(body.get("message")));
    }

    /** A string holds the text itself, which so need not be JSON. */
    private static @Nullable String textOf(@Nullable JsonNode given) {
        if (given == null || given.isNull()) {
            return null;
        }
        return given.isTextual() ? given.textValue() : given.toString();
    }
}
