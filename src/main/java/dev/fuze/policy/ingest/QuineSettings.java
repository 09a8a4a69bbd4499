package dev.fuze.policy.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Json;
import dev.fuze.policy.Documents;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Passwords;
import dev.fuze.policy.PolicyStatus;
import dev.fuze.policy.Problems;
import java.util.Set;

/** Quine's JSON of a stream, in which the source's fields stand beside those that every stream has. */
public final class QuineSettings {

    private static final Set<String> COMMON =
            Set.of("format", "parallelism", "maximumPerSecond", "recordDecoders", "outputs", "neo4jCredentials");
    private static final String SQS_PARALLELISM = "writeParallelism";

    private QuineSettings() {}

    /** The body that saves this stream as an active policy. */
    public static byte[] toPolicy(byte[] settings) {
        ObjectNode source = Documents.parse(settings);
        if (isSqs(source) && source.has(SQS_PARALLELISM)) {
            source.set("parallelism", source.remove(SQS_PARALLELISM));
        }
        ObjectNode policy = source.deepCopy().retain(COMMON).put("status", PolicyStatus.ACTIVE.name());
        return Json.bytes(policy.set(IngestPolicy.SOURCE, source.remove(COMMON)));
    }

    /** With defaults filled in, and secrets masked. */
    public static ObjectNode of(IngestPolicy policy) {
        ObjectNode settings = Passwords.mask(Json.MAPPER.<ObjectNode>valueToTree(policy));
        var source = (ObjectNode) settings.get(IngestPolicy.SOURCE);
        settings.retain(COMMON).setAll(source);
        return isSqs(settings) ? settings.set(SQS_PARALLELISM, settings.remove("parallelism")) : settings;
    }

    /** Names the fields as the user gave them. */
    public static InvalidDocumentException explain(InvalidDocumentException error) {
        return new InvalidDocumentException(error.problems().stream()
                .map(problem -> new Problems.Problem(
                        problem.field().replaceFirst("^" + IngestPolicy.SOURCE + "\\.?", ""), problem.message()))
                .toList());
    }

    private static boolean isSqs(JsonNode source) {
        return source.path("type").asText().equals("SQSIngest");
    }
}
