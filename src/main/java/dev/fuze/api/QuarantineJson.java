package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.component.write.RequestQuarantine;
import dev.fuze.component.write.Status;
import dev.fuze.component.write.TicketJson;
import dev.fuze.message.Json;
import dev.fuze.policy.Passwords;
import dev.fuze.store.QuarantineEntry;
import java.time.Instant;
import java.util.Arrays;

/** Shows an entry of any kind in the shape of GraphGrid's failed transaction request, with Fuze's own fields added. */
final class QuarantineJson {

    private QuarantineJson() {}

    static ObjectNode of(QuarantineEntry entry) {
        byte[] body = entry.envelope().body();
        ObjectNode json;
        if (body != null && entry.step().equals(RequestQuarantine.RAN)) {
            json = Passwords.mask(Json.read(body, ObjectNode.class));
            body = Json.bytes(json);
        } else {
            String time = Instant.ofEpochMilli(entry.createdAt()).toString();
            json = TicketJson.blank(entry.id())
                    .put("status", Status.FAILED.name())
                    .put("queryAttemptNumber", 1)
                    .put("creationTime", time)
                    .put("startTime", time)
                    .put("endTime", time);
            body = body != null && RequestQuarantine.holdsRequest(entry) ? Passwords.maskText(body) : body;
        }
        String text = body == null ? null : new String(body, UTF_8);
        json.put("fuzeId", entry.id())
                .put("errorCode", entry.errorCode())
                .put("errorMessage", entry.errorMessage())
                .put("kind", entry.kind())
                .put("policy", entry.policy())
                .put("step", entry.step())
                .put("messageId", entry.envelope().id())
                .put("message", text);
        // Bytes that are not text would not survive as a string.
        return text == null || Arrays.equals(text.getBytes(UTF_8), body) ? json : json.put("messageBase64", body);
    }
}
