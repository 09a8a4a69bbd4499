package dev.fuze.api;

import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.runtime.NotFoundException;
import dev.fuze.write.Unanswered;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A response. An operation that returns anything else answers 200 with that as JSON. */
@SuppressWarnings("ArrayRecordComponent")
record Answer(int status, String contentType, byte[] body) {

    /** GraphGrid's SDK parses every answer as JSON, so even an empty one is an object. */
    static final Answer DONE = json(200, Map.of());

    private static final Logger LOG = LoggerFactory.getLogger(Answer.class);

    static Answer json(int status, Object value) {
        return new Answer(status, "application/json", Json.bytes(value));
    }

    /** As Quine answers when it has nothing to say. */
    static Answer empty(int status) {
        return new Answer(status, "application/json", new byte[0]);
    }

    static Answer error(int status, String message) {
        return json(status, Map.of("error", message));
    }

    static Answer of(RuntimeException error) {
        return switch (error) {
            case InvalidDocumentException invalid ->
                json(400, new TreeMap<>(Map.of("error", Failure.describe(invalid), "problems", invalid.problems())));
            case NotFoundException missing -> error(404, Failure.describe(missing));
            case Unanswered late ->
                json(504, new TreeMap<>(Map.of("error", Failure.describe(late), "fuzeId", late.fuzeId())));
            case Failure failure -> error(503, Failure.describe(failure));
            default -> {
                LOG.error("A request failed", error);
                yield error(500, "an internal error; Fuze's log has the cause");
            }
        };
    }
}
