package dev.fuze.component.standing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A match that has come about, or has ended. */
@SuppressWarnings("ArrayRecordComponent")
record Result(boolean positive, byte[] data) {

    private static final String META = "{\"meta\":{\"isPositiveMatch\":%b},\"data\":";
    private static final byte[] POSITIVE = META.formatted(true).getBytes(UTF_8);
    private static final byte[] NEGATIVE = META.formatted(false).getBytes(UTF_8);

    /** A message that an operator has corrected into something else is {@link Failure.BadData}. */
    static Result of(Envelope message) {
        try {
            JsonNode json = Json.MAPPER.readTree(requireNonNullElse(message.body(), new byte[0]));
            if (json.at("/meta/isPositiveMatch").isBoolean() && json.has("data")) {
                return new Result(json.at("/meta/isPositiveMatch").asBoolean(), Json.bytes(json.get("data")));
            }
            throw new Failure.BadData("Fuze.NotAResult", "a result needs meta.isPositiveMatch and data");
        } catch (IOException e) {
            throw Json.unreadable(e);
        }
    }

    byte[] toJson() {
        byte[] start = positive ? POSITIVE : NEGATIVE;
        return ByteBuffer.allocate(start.length + data.length + 1)
                .put(start)
                .put(data)
                .put((byte) '}')
                .array();
    }
}
