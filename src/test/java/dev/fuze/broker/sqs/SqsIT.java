package dev.fuze.broker.sqs;

import static dev.fuze.broker.Rig.bodies;
import static dev.fuze.broker.Rig.envelope;
import static dev.fuze.broker.Rig.envelopes;
import static dev.fuze.broker.Rig.numbers;
import static dev.fuze.testing.TestBroker.SQS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.broker.Rig;
import dev.fuze.message.Envelope;
import dev.fuze.message.Ids;
import dev.fuze.message.Limits;
import dev.fuze.pipeline.Source;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Inbox.Received;
import dev.fuze.testing.PlainSqs;
import dev.fuze.testing.TestBroker;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

class SqsIT {

    @AutoClose
    private final Rig rig = new Rig(SQS);

    @AutoClose
    private final SqsClient sqs = PlainSqs.sqs();

    @AutoClose
    private final S3Client s3 = PlainSqs.s3();

    private final String bucket = TestBroker.uniqueName();

    @Test
    void shouldDeduplicateAFifoBatchThatIsSentTwiceButNotEqualMessagesWithoutIds() throws Exception {
        BrokerEndpoint queue = SQS.fresh();
        byte[] body = "same".getBytes(UTF_8);
        Envelope withoutId = Envelope.of(Ids.ofContent(body), body, "stream");

        rig.send(rig.to(queue), envelopes(numbers(4)));
        rig.send(rig.to(queue), envelopes(numbers(4)));
        rig.send(rig.to(queue), List.of(withoutId, withoutId));

        try (Inbox inbox = SQS.listen(queue)) {
            assertThat(inbox.awaitBodies(6)).containsExactly("1", "2", "3", "4", "same", "same");
        }
    }

    @Test
    void shouldGatherSeveralCallsIntoOneBatchAndCreateADeletedQueueAgain() throws Exception {
        BrokerEndpoint queue = PlainSqs.standard();
        rig.send(rig.to(queue), List.of(envelope("gone with its queue")));
        sqs.deleteQueue(request -> request.queueUrl(PlainSqs.url(sqs, queue)));

        rig.send(rig.to(queue), envelopes(numbers(35)));

        try (Source source = rig.open(rig.from(queue))) {
            assertThat(bodies(Rig.drain(source, 1))).containsExactlyInAnyOrderElementsOf(numbers(35));
        }
    }

    @Test
    void shouldCutCallsBySizeAndRejectWhatNeedsABucket() throws Exception {
        BrokerEndpoint queue = SQS.fresh();
        List<String> large = numbers(4).stream().map(n -> n.repeat(400_000)).toList();

        rig.send(rig.to(queue), envelopes(large));
        rig.send(rig.to(queue), envelopes(List.of("x".repeat(1 << 20), "\u0001", "", "last 😀")));

        try (Inbox inbox = SQS.listen(queue)) {
            assertThat(inbox.await(5)).map(one -> one.bytes().length).startsWith(400_000, 400_000, 400_000, 400_000);
            assertThat(inbox.messages().getLast()).extracting(Received::body).isEqualTo("last 😀");
        }
        assertThat(rig.quarantined)
                .map(rejection -> rejection.cause().code())
                .containsExactly("Fuze.OverLimit", "Fuze.Refused", "Fuze.Refused");
    }

    @Test
    void shouldCarryLargeAndBinaryBodiesThroughS3AndDeleteThemAfterTheAcknowledgement() throws Exception {
        BrokerEndpoint queue = withBucket(SQS.fresh());
        BrokerEndpoint forOthers = withBucket(SQS.fresh());
        List<Envelope> sent = List.of(
                envelope("x".repeat(3 << 20)),
                Envelope.of("binary", new byte[] {0, -1, -128}, "stream"),
                envelope(""),
                envelope("small"));
        rig.send(rig.to(queue), sent);

        try (Source source = rig.open(rig.from(queue))) {
            var batch = Rig.next(source);
            assertThat(objects()).hasSize(3);
            source.acknowledge(batch);

            assertThat(batch.envelopes())
                    .map(Envelope::fingerprint)
                    .isEqualTo(sent.stream().map(Envelope::fingerprint).toList());
            assertThat(objects()).isEmpty();
        }
        rig.send(rig.to(forOthers), sent.subList(1, 2));
        try (Inbox inbox = SQS.listen(forOthers)) {
            assertThat(inbox.await(1).getFirst().bytes()).containsExactly(0, -1, -128);
        }
    }

    @Test
    void shouldQuarantinePointersThatCannotBeFollowedAndLeaveTheirObjects() throws Exception {
        BrokerEndpoint queue = withBucket(PlainSqs.standard());
        s3.createBucket(request -> request.bucket(bucket));
        s3.putObject(request -> request.bucket(bucket).key("good"), RequestBody.fromString("body"));
        s3.putObject(
                request -> request.bucket(bucket).key("huge"),
                RequestBody.fromBytes(new byte[Limits.MESSAGE_BYTES + 1]));
        point(queue, bucket, "huge");
        point(queue, bucket, "missing");
        point(queue, "another-bucket", "good");
        point(queue, bucket, "good");

        List<Envelope> taken = rig.collect(rig.from(queue));

        Rig.await()
                .ignoreExceptions()
                .until(() -> rig.backlog() == 0 && objects().equals(List.of("huge")));
        assertThat(bodies(taken)).containsExactly("body");
        assertThat(rig.quarantined)
                .map(rejection -> rejection.cause().code())
                .containsExactlyInAnyOrder("Fuze.OverLimit", "Fuze.MissingBody", "Fuze.MissingBody");
        s3.deleteObject(request -> request.bucket(bucket).key("huge"));
    }

    /** As an older extended client writes it. */
    private void point(BrokerEndpoint queue, String toBucket, String key) {
        var size = MessageAttributeValue.builder().dataType("Number").stringValue("4");
        sqs.sendMessage(request -> request.queueUrl(PlainSqs.url(sqs, queue))
                .messageBody("""
                        ["com.amazon.sqs.javamessaging.MessageS3Pointer", {"s3BucketName": "%s", "s3Key": "%s"}]
                        """.formatted(toBucket, key))
                .messageAttributes(Map.of("ExtendedPayloadSize", size.build())));
    }

    private BrokerEndpoint withBucket(BrokerEndpoint queue) {
        return SQS.endpoint("queue", queue.queue(), "bucket", bucket);
    }

    private List<String> objects() {
        return s3.listObjectsV2(request -> request.bucket(bucket)).contents().stream()
                .map(S3Object::key)
                .toList();
    }
}
