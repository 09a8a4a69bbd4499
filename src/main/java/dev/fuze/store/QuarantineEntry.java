package dev.fuze.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Binary;
import dev.fuze.message.Envelope;
import dev.fuze.message.EnvelopeCodec;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import java.util.List;
import java.util.UUID;

/**
 * A message in quarantine.
 *
 * @param step what turned it down
 * @param lane the destination that it was bound for, or empty if it is an input
 */
public record QuarantineEntry(
        String id,
        String policy,
        String kind,
        String step,
        String lane,
        long createdAt,
        String errorCode,
        String errorMessage,
        Envelope envelope) {

    private static final int FORMAT = 1;

    /** A redelivered message gets the id that it had before, and so is kept once. */
    public static QuarantineEntry of(String policy, String kind, String step, String lane, Rejection rejection) {
        Envelope envelope = rejection.envelope();
        UUID id = Ids.isUnique(envelope.id())
                ? UUID.nameUUIDFromBytes(
                        String.join("\n", policy, step, envelope.fingerprint()).getBytes(UTF_8))
                : UUID.randomUUID();
        return new QuarantineEntry(
                id.toString(),
                policy,
                kind,
                step,
                lane,
                System.currentTimeMillis(),
                rejection.cause().code(),
                Failure.describe(rejection.cause()),
                envelope);
    }

    public static QuarantineEntry decode(byte[] stored) {
        var in = new Binary.Reader(stored, FORMAT);
        return new QuarantineEntry(
                in.text(),
                in.text(),
                in.text(),
                in.text(),
                in.text(),
                in.number(),
                in.text(),
                in.text(),
                EnvelopeCodec.decode(in.bytes()).getFirst());
    }

    public byte[] encode() {
        return new Binary.Writer(FORMAT)
                .text(id)
                .text(policy)
                .text(kind)
                .text(step)
                .text(lane)
                .number(createdAt)
                .text(errorCode)
                .text(errorMessage)
                .bytes(EnvelopeCodec.encode(List.of(envelope)))
                .toBytes();
    }
}
