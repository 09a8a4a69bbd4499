package dev.fuze.broker.sqs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Limits;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** Turns envelopes into what one queue takes, putting their bodies into S3 where it must. */
record Entries(FuzeSqsEndpoint endpoint, int largestMessage) {

    record Entry(Envelope envelope, SendMessageBatchRequestEntry.Builder request, int size) {}

    /** Throws {@link Failure.BadData} for a message that the queue can never take. */
    Entry of(Envelope envelope) {
        byte[] body = requireNonNullElse(envelope.body(), new byte[0]);
        var attributes = new HashMap<>(Map.of(Ids.HEADER, attribute("String", envelope.id())));
        boolean fits = body.length + sizeOf(attributes) <= largestMessage;
        Optional<String> inline = fits ? asText(body) : Optional.empty();
        String text = inline.orElseGet(() -> offload(body, fits));
        if (inline.isEmpty()) {
            attributes.put(Pointer.SIZE_ATTRIBUTES.getFirst(), attribute("Number", Integer.toString(body.length)));
        }
        var request = SendMessageBatchRequestEntry.builder().messageBody(text).messageAttributes(attributes);
        if (SqsQueue.isFifo(endpoint.getQueue())) {
            request.messageGroupId(groupOf(envelope))
                    .messageDeduplicationId(
                            Ids.isUnique(envelope.id())
                                    ? envelope.fingerprint()
                                    : UUID.randomUUID().toString());
        }
        return new Entry(envelope, request, (inline.isPresent() ? body.length : text.length()) + sizeOf(attributes));
    }

    private String offload(byte[] body, boolean fits) {
        if (body.length > Limits.MESSAGE_BYTES) {
            throw new Failure.BadData("Fuze.OverLimit", Limits.tooLarge("the message"));
        }
        return endpoint.bucket()
                .orElseThrow(() -> withoutBucket(fits))
                .put(body)
                .text();
    }

    private Failure.BadData withoutBucket(boolean fits) {
        String place = endpoint.describe() + " has no bucket, and takes ";
        return fits
                ? new Failure.BadData("Fuze.Refused", place + "only UTF-8 text with no control characters, not empty")
                : new Failure.BadData("Fuze.OverLimit", place + "at most " + largestMessage + " bytes");
    }

    private static String groupOf(Envelope envelope) {
        byte[] key = envelope.key();
        return Ids.fit(key == null || key.length == 0 ? "/" + envelope.stream() : new String(key, ISO_8859_1));
    }

    private static Optional<String> asText(byte[] body) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
            boolean allowed = text.chars().allMatch(c -> c >= ' ' ? c <= 0xFFFD : c == '\t' || c == '\n' || c == '\r');
            return allowed && !text.isEmpty() ? Optional.of(text) : Optional.empty();
        } catch (CharacterCodingException _) {
            return Optional.empty();
        }
    }

    /** Their names, types and values, all ASCII, count towards the size of a message. */
    private static int sizeOf(Map<String, MessageAttributeValue> attributes) {
        return attributes.entrySet().stream()
                .mapToInt(one -> one.getKey().length()
                        + one.getValue().dataType().length()
                        + one.getValue().stringValue().length())
                .sum();
    }

    private static MessageAttributeValue attribute(String type, String value) {
        return MessageAttributeValue.builder().dataType(type).stringValue(value).build();
    }
}
