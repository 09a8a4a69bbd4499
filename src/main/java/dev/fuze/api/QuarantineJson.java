package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Json;
import dev.fuze.store.QuarantineEntry;
import java.time.Instant;
import java.util.Arrays;

/** Shows an entry of any kind in the shape of GraphGrid's failed transaction request, with Fuze's own fields added. */
final class QuarantineJson {

    private QuarantineJson() {}

    static ObjectNode of(QuarantineEntry entry) {
        String time = Instant.ofEpochMilli(entry.createdAt()).toString();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("fuzeId", entry.id())
                .put("status", "FAILED")
                .put("errorCode", entry.errorCode())
                .put("errorMessage", entry.errorMessage())
                .put("creationTime", time)
                .put("startTime", time)
                .put("endTime", time)
                .put("kind", entry.kind())
                .put("policy", entry.policy())
                .put("step", entry.step())
                .put("messageId", entry.envelope().id());
        json.putArray("statements");
        byte[] body = entry.envelope().body();
        String text = body == null ? null : new String(body, UTF_8);
        // Bytes that are not text would not survive as a string.
        return text == null || Arrays.equals(text.getBytes(UTF_8), body)
                ? json.put("message", text)
                : json.put("message", text).put("messageBase64", body);
    }
}
