package dev.fuze.devstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.SqsClient;

/** Leaves a note on every server of a stack and reads it back, knowing only the stack's properties file. */
final class StackClient {
    private static final String NAME = "notes";

    private final Properties settings = new Properties();

    StackClient(Path file) throws IOException {
        try (var reader = Files.newBufferedReader(file)) {
            settings.load(reader);
        }
    }

    void writeEverywhere(String note) throws Exception {
        try (var neo4j = neo4j();
                var kafka = new KafkaProducer<>(kafka(), new StringSerializer(), new StringSerializer());
                var rabbit = rabbit();
                var sqs = aws(SqsClient.builder(), "endpoint");
                var s3 = aws(S3Client.builder().forcePathStyle(true), "s3Endpoint")) {
            neo4j.executableQuery("CREATE (:Note {text: apoc.text.join([$note], '')})")
                    .withParameters(Map.of("note", note))
                    .execute();
            kafka.send(new ProducerRecord<>(NAME, note)).get();
            var channel = rabbit.createChannel();
            channel.queueDeclare(NAME, true, false, false, null);
            channel.basicPublish("", NAME, MessageProperties.PERSISTENT_BASIC, note.getBytes(UTF_8));
            String queue = sqs.createQueue(request -> request.queueName(NAME)).queueUrl();
            sqs.sendMessage(request -> request.queueUrl(queue).messageBody(note));
            s3.createBucket(request -> request.bucket(NAME));
            s3.putObject(request -> request.bucket(NAME).key(NAME), RequestBody.fromString(note));
        }
    }

    List<String> readEverywhere() throws Exception {
        try (var neo4j = neo4j();
                var kafka = new KafkaConsumer<>(kafka(), new StringDeserializer(), new StringDeserializer());
                var rabbit = rabbit();
                var sqs = aws(SqsClient.builder(), "endpoint");
                var s3 = aws(S3Client.builder().forcePathStyle(true), "s3Endpoint")) {
            var rows = neo4j.executableQuery("MATCH (n:Note) RETURN n.text")
                    .execute()
                    .records();
            kafka.assign(List.of(new TopicPartition(NAME, 0)));
            kafka.seekToBeginning(kafka.assignment());
            String queue = sqs.getQueueUrl(request -> request.queueName(NAME)).queueUrl();
            return List.of(
                    rows.getFirst().get(0).asString(),
                    kafka.poll(Duration.ofSeconds(30)).iterator().next().value(),
                    new String(rabbit.createChannel().basicGet(NAME, true).getBody(), UTF_8),
                    sqs.receiveMessage(request -> request.queueUrl(queue))
                            .messages()
                            .getFirst()
                            .body(),
                    s3.getObjectAsBytes(request -> request.bucket(NAME).key(NAME))
                            .asUtf8String());
        }
    }

    private Driver neo4j() {
        return GraphDatabase.driver(
                setting("neo4j.uri"), AuthTokens.basic(setting("neo4j.username"), setting("neo4j.password")));
    }

    private Map<String, Object> kafka() {
        return Map.of("bootstrap.servers", setting("connections.kafka.brokers"));
    }

    private Connection rabbit() throws Exception {
        var factory = new ConnectionFactory();
        factory.setUri(setting("connections.rabbitmq.uri"));
        return factory.newConnection();
    }

    private <B extends AwsClientBuilder<B, C>, C> C aws(B builder, String endpoint) {
        var keys =
                AwsBasicCredentials.create(setting("connections.sqs.accessKey"), setting("connections.sqs.secretKey"));
        return builder.endpointOverride(URI.create(setting("connections.sqs." + endpoint)))
                .region(Region.of(setting("connections.sqs.region")))
                .credentialsProvider(StaticCredentialsProvider.create(keys))
                .build();
    }

    private String setting(String name) {
        return settings.getProperty("fuze." + name);
    }
}
