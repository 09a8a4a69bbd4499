package dev.fuze.broker.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.sqs.model.Message;

/** Stands for a body in S3, in the format of AWS's extended client. */
record Pointer(String s3BucketName, String s3Key) {

    /** The attribute that marks a pointer and gives the body's size. Every version of the client reads the first. */
    static final List<String> SIZE_ATTRIBUTES = List.of("SQSLargePayloadSize", "ExtendedPayloadSize");

    private static final List<String> TYPES = List.of(
            "software.amazon.payloadoffloading.PayloadS3Pointer", "com.amazon.sqs.javamessaging.MessageS3Pointer");

    static Optional<Pointer> in(Message message) {
        if (SIZE_ATTRIBUTES.stream().noneMatch(message.messageAttributes()::containsKey)) {
            return Optional.empty();
        }
        try {
            JsonNode json = Json.MAPPER.readTree(message.body());
            String bucket = json.path(1).path("s3BucketName").asText();
            String key = json.path(1).path("s3Key").asText();
            return TYPES.contains(json.path(0).asText()) && !bucket.isEmpty() && !key.isEmpty()
                    ? Optional.of(new Pointer(bucket, key))
                    : Optional.empty();
        } catch (JsonProcessingException _) {
            return Optional.empty();
        }
    }

    String text() {
        return new String(Json.bytes(List.of(TYPES.getFirst(), this)), UTF_8);
    }

    @Override
    public String toString() {
        return "s3://" + s3BucketName + "/" + s3Key;
    }
}
