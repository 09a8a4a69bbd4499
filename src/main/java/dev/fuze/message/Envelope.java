package dev.fuze.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One message on its way through a route.
 *
 * @param id the same on every redelivery; see {@link Ids}
 * @param body null for a Kafka tombstone
 * @param key the Kafka key, if there is one
 * @param stream names the partition, queue or database whose order this message shares
 * @param position set by sources that have offsets
 * @param rule the rule that made this message, or {@link #NO_RULE}
 * @param sendOptions the configuration given to {@code apoc.broker.send}; never filled from an inbound header
 */
@SuppressWarnings("ArrayRecordComponent") // bodies are large and never changed, so they are not copied
public record Envelope(
        String id,
        byte @Nullable [] body,
        byte @Nullable [] key,
        String stream,
        @Nullable Position position,
        int rule,
        Map<String, Object> sendOptions) {

    public static final int NO_RULE = -1;

    public static Envelope of(String id, byte @Nullable [] body, String stream) {
        return new Envelope(id, body, null, stream, null, NO_RULE, Map.of());
    }

    /** What a rule made of this message. It keeps the key and the stream, and so the order. */
    public Envelope derive(String derivedId, byte @Nullable [] derivedBody, int byRule) {
        return new Envelope(derivedId, derivedBody, key, stream, null, byRule, Map.of());
    }

    public int size() {
        return body == null ? 0 : body.length;
    }

    /** Equal for two deliveries of one message. The body counts because some producers reuse their ids. */
    public String fingerprint() {
        return Ids.digest(id.getBytes(UTF_8), body == null ? new byte[0] : body);
    }
}
