package dev.fuze.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.message.Envelope;
import dev.fuze.message.Ids;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A broker's message as JSON.
 *
 * @param messageBase64 the bytes, if they are not UTF-8
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@SuppressWarnings("ArrayRecordComponent")
public record BrokerMessage(
        @Nullable String id, @Nullable String key, @Nullable String message, byte @Nullable [] messageBase64) {

    public static BrokerMessage of(@Nullable String id, @Nullable String key, byte @Nullable [] body) {
        String text = body == null ? null : new String(body, UTF_8);
        return new BrokerMessage(
                id, key, text, text == null || Arrays.equals(text.getBytes(UTF_8), body) ? null : body);
    }

    static BrokerMessage of(Envelope envelope) {
        byte[] key = envelope.key();
        return of(envelope.id(), key == null ? null : new String(key, UTF_8), envelope.body());
    }

    Envelope toEnvelope() {
        return new Envelope(
                id == null || id.isEmpty() ? UUID.randomUUID().toString() : Ids.fit(id),
                messageBase64 != null || message == null ? messageBase64 : message.getBytes(UTF_8),
                key == null ? null : key.getBytes(UTF_8),
                "send",
                null,
                Envelope.NO_RULE,
                Map.of());
    }
}
