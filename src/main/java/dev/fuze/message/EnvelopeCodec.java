package dev.fuze.message;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored form of messages. A position is left out: it means nothing once its source is acknowledged. */
public final class EnvelopeCodec {

    private static final int FORMAT = 1;
    private static final TypeReference<Map<String, Object>> OPTIONS = new TypeReference<>() {};

    private EnvelopeCodec() {}

    public static byte[] encode(List<Envelope> envelopes) {
        var out = new Binary.Writer(FORMAT);
        return out.list(
                        envelopes,
                        envelope -> out.text(envelope.id())
                                .bytes(envelope.body())
                                .bytes(envelope.key())
                                .text(envelope.stream())
                                .number(envelope.rule())
                                .bytes(envelope.sendOptions().isEmpty() ? null : Json.bytes(envelope.sendOptions())))
                .toBytes();
    }

    public static List<Envelope> decode(byte[] stored) {
        var in = new Binary.Reader(stored, FORMAT);
        return in.list(() -> new Envelope(
                in.text(),
                in.bytesOrNull(),
                in.bytesOrNull(),
                in.text(),
                null,
                (int) in.number(),
                options(in.bytesOrNull())));
    }

    private static Map<String, Object> options(byte @Nullable [] json) {
        try {
            return json == null ? Map.of() : Json.MAPPER.readValue(json, OPTIONS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
