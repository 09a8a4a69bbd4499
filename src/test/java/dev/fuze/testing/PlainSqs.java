package dev.fuze.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.devstack.AwsServer;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox.Received;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Gatherers;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** The local SQS and S3 through AWS's own clients. Callers close the ones that they ask for. */
public final class PlainSqs implements TestBroker.Plain {

    PlainSqs() {}

    public static SqsClient sqs() {
        return local(SqsClient.builder().httpClientBuilder(ApacheHttpClient.builder()), Servers.sqs());
    }

    public static S3Client s3() {
        return local(
                S3Client.builder().httpClientBuilder(ApacheHttpClient.builder()).forcePathStyle(true), Servers.s3());
    }

    /** Creates a standard queue with a unique name. */
    public static BrokerEndpoint standard() {
        return queue(TestBroker.uniqueName(), Map.of());
    }

    public static BrokerEndpoint queue(String name, Map<QueueAttributeName, String> attributes) {
        try (SqsClient sqs = sqs()) {
            sqs.createQueue(request -> request.queueName(name).attributes(attributes));
        }
        return TestBroker.SQS.endpoint("queue", name, "region", Servers.sqs().region());
    }

    public static String url(SqsClient sqs, BrokerEndpoint endpoint) {
        return sqs.getQueueUrl(request -> request.queueName(endpoint.queue())).queueUrl();
    }

    @Override
    public Map<String, String> settings() {
        AwsServer sqs = Servers.sqs();
        return Map.of(
                "endpoint", sqs.endpoint(),
                "s3Endpoint", Servers.s3().endpoint(),
                "accessKey", sqs.accessKey(),
                "secretKey", sqs.secretKey(),
                "region", sqs.region());
    }

    @Override
    public BrokerEndpoint fresh() {
        return queue(TestBroker.uniqueName() + ".fifo", Map.of(QueueAttributeName.FIFO_QUEUE, "true"));
    }

    @Override
    public void send(BrokerEndpoint endpoint, List<byte[]> bodies) {
        try (SqsClient sqs = sqs()) {
            String url = url(sqs, endpoint);
            bodies.stream()
                    .map(body -> entry(body, url.endsWith(".fifo")))
                    .gather(Gatherers.windowFixed(10))
                    .map(ten -> sqs.sendMessageBatch(
                            request -> request.queueUrl(url).entries(ten)))
                    .flatMap(answer -> answer.failed().stream())
                    .forEach(failed -> {
                        throw new IllegalStateException(failed.toString());
                    });
        }
    }

    @Override
    public Inbox listen(BrokerEndpoint endpoint) {
        SqsClient sqs = sqs();
        String url = url(sqs, endpoint);
        return new Inbox(() -> take(sqs, url), sqs);
    }

    private static SendMessageBatchRequestEntry entry(byte[] body, boolean fifo) {
        String id = UUID.randomUUID().toString();
        var entry = SendMessageBatchRequestEntry.builder().id(id).messageBody(new String(body, UTF_8));
        return (fifo ? entry.messageGroupId("plain").messageDeduplicationId(id) : entry).build();
    }

    private static List<Received> take(SqsClient sqs, String url) {
        List<Message> messages = sqs.receiveMessage(request -> request.queueUrl(url)
                        .maxNumberOfMessages(10)
                        .messageAttributeNames("All")
                        .messageSystemAttributeNames(MessageSystemAttributeName.ALL))
                .messages();
        var handles = messages.stream()
                .map(message -> DeleteMessageBatchRequestEntry.builder()
                        .id(message.messageId())
                        .receiptHandle(message.receiptHandle())
                        .build())
                .toList();
        if (!handles.isEmpty()) {
            sqs.deleteMessageBatch(request -> request.queueUrl(url).entries(handles));
        }
        return messages.stream().map(PlainSqs::received).toList();
    }

    private static Received received(Message message) {
        var id = message.messageAttributes().get(Ids.HEADER);
        byte[] body = message.body().getBytes(UTF_8);
        return new Received(
                id == null ? null : id.stringValue(),
                message.attributes().get(MessageSystemAttributeName.MESSAGE_GROUP_ID),
                message.messageAttributes().containsKey("SQSLargePayloadSize") ? download(body) : body,
                0);
    }

    private static byte[] download(byte[] pointer) {
        JsonNode place = Json.read(pointer, JsonNode.class).get(1);
        try (S3Client s3 = s3()) {
            return s3.getObjectAsBytes(
                            request -> request.bucket(place.get("s3BucketName").asText())
                                    .key(place.get("s3Key").asText()))
                    .asByteArray();
        }
    }

    private static <B extends AwsClientBuilder<B, C>, C> C local(B builder, AwsServer server) {
        return builder.endpointOverride(URI.create(server.endpoint()))
                .region(Region.of(server.region()))
                .credentialsProvider(StaticCredentialsProvider.create(
                        AwsBasicCredentials.create(server.accessKey(), server.secretKey())))
                .build();
    }
}
