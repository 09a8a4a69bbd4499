package dev.fuze.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyReader;
import dev.fuze.policy.PolicyStatus;
import dev.fuze.policy.Worker;
import dev.fuze.policy.WorkerPolicy;
import dev.fuze.policy.ingest.Format;
import dev.fuze.runtime.Version;
import java.util.stream.Stream;

/** The schema of a policy: that of each kind's record, with what {@link PolicyReader} takes besides. */
final class PolicySchema {

    private PolicySchema() {}

    static ObjectNode document() {
        var schemas = new Schemas("#/$defs/");
        ObjectNode document = Schemas.node()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("title", "A policy of Fuze " + Version.CURRENT);
        document.setAll(in(schemas));
        return document.set("$defs", schemas.definitions());
    }

    static ObjectNode in(Schemas schemas) {
        return schemas.named(
                "Policy",
                () -> Schemas.anyOf(Stream.of(requireNonNull(Policy.class.getPermittedSubclasses()))
                        .map(kind -> schemas.named(kind.getSimpleName(), () -> of(kind, schemas)))));
    }

    private static ObjectNode of(Class<?> kind, Schemas schemas) {
        ObjectNode schema = schemas.fieldsOf(kind);
        Schemas.add(schema, "status", Schemas.orNull(schemas.of(PolicyStatus.class)), false);
        Schemas.add(schema, "$schema", Schemas.typed("string"), false);
        if (kind == WorkerPolicy.class) {
            ObjectNode list = Schemas.typed("array").set("items", schemas.of(Worker.class));
            Schemas.add(
                    schema, "workers", Schemas.anyOf(Stream.of(schema.withObject("/properties/workers"), list)), true);
        } else if (kind == IngestPolicy.class) {
            // Its default depends on the source.
            Schemas.add(schema, "format", Schemas.orNull(schemas.of(Format.class)), false);
        }
        return schema;
    }
}
