package dev.fuze.ingest;

import static dev.fuze.testing.Examples.numbered;
import static dev.fuze.testing.StreamApi.format;
import static dev.fuze.testing.StreamApi.json;
import static dev.fuze.testing.StreamApi.stream;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.SQS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.EventServer;
import dev.fuze.testing.FuzeProcess;
import dev.fuze.testing.PlainKafka;
import dev.fuze.testing.PlainSqs;
import dev.fuze.testing.Servers;
import dev.fuze.testing.StreamApi;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;

/** The ingest API on each source. */
class SourcesIT {

    private static Path folder;
    private static TestFuze fuze;
    private static StreamApi streams;

    private final String label = TestBroker.uniqueName();
    private final Map<String, Object> eachRecord = format("CypherJson", "CREATE (:" + label + " {n: $that.n})");

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        folder = Files.createDirectory(data.resolve("ingest"));
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA, SQS));
        streams = new StreamApi(fuze.api());
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldPauseStartAndDeleteALimitedStream() {
        var settings = stream(
                "NumberIteratorIngest",
                format("CypherLine", "CREATE (:" + label + " {n: toInteger($that)})"),
                "startAtOffset",
                5,
                "maximumPerSecond",
                40);
        String name = streams.create(settings);
        assertThat(streams.call("POST", name, settings).status()).isEqualTo(400);

        JsonNode stats = streams.awaitCount(name, 40).get("stats");
        assertThat(stats.get("ingestedCount").asLong())
                .isLessThanOrEqualTo(4 + stats.get("totalRuntime").asLong() * 40 / 1000);
        assertThat(stats.at("/rates/oneMinute").asDouble()).isPositive();
        JsonNode paused = streams.call("PUT", name + "/pause", null).ok();
        long count = paused.at("/stats/ingestedCount").asLong();
        assertThat(paused.get("status").asText()).isEqualTo("Paused");
        assertThat(written()).isEqualTo(LongStream.range(5, 5 + count).boxed().toList());

        assertThat(streams.call("PUT", name + "/start", null).ok().get("status").asText())
                .isEqualTo("Running");
        streams.awaitCount(name, count + 1);
        JsonNode listed = fuze.api().get("/api/v1/ingest").ok().get(name);
        assertThat(listed.fieldNames()).toIterable().containsExactly("status", "settings", "stats");
        assertThat(listed.at("/settings/parallelism").asInt()).isEqualTo(16);
        assertThat(fuze.api().status(name).get("kind").asText()).isEqualTo("ingest");
        assertThat(streams.call("DELETE", name, null).ok().get("status").asText())
                .isEqualTo("Terminated");
        assertThat(written()).doesNotHaveDuplicates();
        assertThat(streams.call("GET", name, null).status()).isEqualTo(404);
        assertThat(streams.rows("MATCH (m:_FuzeMark) WHERE m._fuzeId CONTAINS '" + name + "' RETURN m"))
                .isEmpty();
    }

    @Test
    void shouldResumeEventsAfterTheLastIdAndHideTheLogin() throws IOException {
        try (var server =
                new EventServer(List.of("{\"n\":0}", "{\n\"n\":1}", "{\"n\":2}", "{\"n\":3}", "{\"n\":4}"), 2)) {
            String name = streams.create(stream(
                    "ServerSentEventsIngest",
                    eachRecord,
                    "url",
                    server.url().replace("//", "//u:hush@") + "?key=hush"));

            assertThat(streams.awaitCount(name, 5)
                            + fuze.api().get("default/exportPolicy/" + name).text())
                    .doesNotContain("hush");
            assertThat(written()).containsExactly(0L, 1L, 2L, 3L, 4L);
            assertThat(server.requests()).startsWith("0 key=hush Basic dTpodXNo", "2 key=hush Basic dTpodXNo");
            server.close();
            assertThat(streams.awaitInfo(name, info -> info.has("message")).toString())
                    .contains("Running")
                    .doesNotContain("hush");
            fuze.api().delete(name);
        }
    }

    @Test
    void shouldSkipATombstoneAndEndAtTheEndingOffset() {
        BrokerEndpoint topic = KAFKA.fresh();
        try (var producer = PlainKafka.producer(Map.of())) {
            for (String value : Arrays.asList("{\"n\":7}", null, "{\"n\":8}", "{\"n\":9}")) {
                var _ = producer.send(new ProducerRecord<>(
                        topic.topic(), new byte[] {7}, value == null ? null : value.getBytes(UTF_8)));
            }
        }
        String name = streams.create(kafka(topic, eachRecord, "autoOffsetReset", "earliest", "endingOffset", 2));

        assertThat(streams.awaitStatus(name, "Completed").at("/stats/skipped")).isEqualTo(json("{'a tombstone':1}"));
        assertThat(written()).containsExactly(7L, 8L);
    }

    @Test
    void shouldDecodeFromTheLatestOffsetAndReplayACorrection() throws IOException {
        BrokerEndpoint topic = KAFKA.fresh();
        KAFKA.send(topic, packed("{\"n\":0}"));
        String name = streams.create(kafka(topic, eachRecord, "recordDecoders", List.of("Base64", "Gzip")));
        KAFKA.send(topic, packed("{\"n\":1}"), "plain", packed("{\"n\":3}"));

        JsonNode entry = fuze.api().awaitQuarantine(name, 1).getFirst();
        assertThat(entry.get("errorCode").asText()).isEqualTo("Fuze.NotDecodable");
        fuze.api()
                .call("POST", "replayQuarantine/" + entry.get("fuzeId").asText(), packed("{\"n\":2}"))
                .ok();
        streams.awaitCount(name, 3);
        assertThat(written()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void shouldKeepEachPartitionsOrderAndQuarantineOnlyWhatFails() {
        BrokerEndpoint topic = PlainKafka.topic(4, Map.of());
        try (var producer = PlainKafka.producer(Map.of("max.in.flight.requests.per.connection", 1))) {
            IntStream.range(0, 400).forEach(n -> {
                var _ = producer.send(
                        new ProducerRecord<>(topic.topic(), n % 4, null, (n % 4 + "," + n).getBytes(UTF_8)));
            });
        }
        String query =
                "WITH toInteger($that[1]) AS n MERGE (p:%s {p: $that[0]}) SET p.seen = coalesce(p.seen, []) + n, p.x = 1 / (n - 201)";
        String name = streams.create(
                kafka(topic, format("CypherCsv", query.formatted(label)), "autoOffsetReset", "earliest"));

        streams.awaitCount(name, 399);
        assertThat(fuze.api().quarantine(name))
                .extracting(entry -> entry.get("message").asText())
                .containsExactly("1,201");
        assertThat(streams.rows(
                        "MATCH (p:" + label + ") RETURN size(p.seen), p.seen = apoc.coll.sort(p.seen) ORDER BY p.p"))
                .isEqualTo(json("[[100,true],[99,true],[100,true],[100,true]]"));
    }

    @Test
    void shouldWriteEveryRecordOfPartitionsThatShareNodes() {
        BrokerEndpoint topic = PlainKafka.topic(2, Map.of());
        String query =
                "MATCH (n) WHERE id(n) = idFrom('%1$s', $that) SET n:%1$s, n.n = coalesce(n.n, 0) + 1".formatted(label);
        String name = streams.create(kafka(topic, format("CypherJson", query)));
        try (var producer = PlainKafka.producer(Map.of())) {
            IntStream.range(0, 10_000).forEach(n -> {
                int node = n % 2 == 0 ? n / 2 % 500 : 499 - n / 2 % 500;
                var _ = producer.send(new ProducerRecord<>(topic.topic(), n % 2, null, Json.bytes(node)));
            });
        }

        streams.awaitCount(name, 10_000);
        assertThat(written()).hasSize(500).containsOnly(20L);
    }

    @Test
    void shouldReadQueuesAndObjects() throws IOException {
        BrokerEndpoint queue = PlainSqs.standard();
        BrokerEndpoint endpoint = SQS.fresh();
        SQS.send(queue, numbered(0, 2));
        SQS.send(endpoint, "2");
        var keys = Map.of(
                "accessKeyId",
                Servers.s3().accessKey(),
                "secretAccessKey",
                Servers.s3().secretKey());
        try (var sqs = PlainSqs.sqs();
                var s3 = PlainSqs.s3()) {
            s3.createBucket(request -> request.bucket(label));
            s3.putObject(request -> request.bucket(label).key("a b.csv"), RequestBody.fromString("n\n9\n3\n4\n9\n"));
            streams.awaitCount(
                    streams.create(
                            stream("SQSIngest", eachRecord, "queueUrl", PlainSqs.url(sqs, queue), "credentials", keys)),
                    2);
        }
        var raw = format("CypherRaw", "CREATE (:" + label + " {n: 2, bytes: $that})");
        streams.awaitCount(streams.create(stream("BrokerIngest", raw, "endpoint", endpoint)), 1);
        var csv = format("CypherCsv", "CREATE (:" + label + " {n: toInteger($that.n)})", "headers", true);
        streams.awaitStatus(
                streams.create(stream(
                        "S3Ingest",
                        csv,
                        "bucket",
                        label,
                        "key",
                        "a b.csv",
                        "credentials",
                        keys,
                        "startAtOffset",
                        1,
                        "ingestLimit",
                        2)),
                "Completed");

        assertThat(written()).containsExactly(0L, 1L, 2L, 3L, 4L);
        assertThat(streams.rows("MATCH (n:" + label + " {n: 2}) RETURN n.bytes"))
                .isEqualTo(json("[['Mg==']]"));
        streams.awaitStatus(streams.create(stream("S3Ingest", csv, "bucket", label, "key", "absent")), "Failed");
    }

    @Test
    void shouldReadOnlyInsideTheIngestFolder() throws IOException {
        Path outside = Files.writeString(folder.resolveSibling("outside.json"), "{}");
        Files.createSymbolicLink(folder.resolve("link.json"), outside);

        for (String path : List.of("../outside.json", outside.toString(), "link.json", "absent.json", ".")) {
            Api.Reply reply = streams.call("POST", label, stream("FileIngest", eachRecord, "path", path));
            assertThat(reply.json().at("/problems/0/field").asText()).as(path).isEqualTo("path");
        }
    }

    @Test
    void shouldFailOnAFileThatChangedWhilePaused() throws IOException {
        Files.write(folder.resolve(label), numbered(0, 1000));
        String name = streams.create(stream("FileIngest", eachRecord, "path", label, "maximumPerSecond", 20));
        streams.awaitCount(name, 1);
        streams.call("PUT", name + "/pause", null).ok();
        Files.write(folder.resolve(label), numbered(1, 1000));
        streams.call("PUT", name + "/start", null).ok();

        assertThat(streams.awaitStatus(name, "Failed").get("message").asText()).contains("have changed");
        assertThat(streams.call("PUT", name + "/start", null).status()).isEqualTo(400);
    }

    @Test
    void shouldWriteEachRecordOnceAcrossAKill(@TempDir Path data) throws IOException {
        int each = 1500;
        BrokerEndpoint topic = KAFKA.fresh();
        KAFKA.send(topic, numbered(0, each));
        Files.write(Files.createDirectory(data.resolve("ingest")).resolve("records"), numbered(each, 2 * each));
        try (var events = new EventServer(numbered(2 * each, 3 * each), 500);
                var process = new FuzeProcess(TestFuze.settings(data, Servers.neo4j()))) {
            var api = new StreamApi(process.api());
            List<String> names = Stream.of(
                            kafka(topic, eachRecord, "autoOffsetReset", "earliest", "maximumPerSecond", 300),
                            stream("FileIngest", eachRecord, "path", "records", "maximumPerSecond", 300),
                            stream("ServerSentEventsIngest", eachRecord, "url", events.url(), "maximumPerSecond", 300))
                    .map(api::create)
                    .toList();
            names.forEach(name -> api.awaitCount(name, 1));
            process.killAndRestart();

            await().atMost(Api.PATIENCE).until(() -> Set.copyOf(written()).size() == 3 * each);
            assertThat(written()).hasSize(3 * each);
        }
    }

    private List<Long> written() {
        return streams.rows("MATCH (n:" + label + ") RETURN n.n ORDER BY n.n")
                .valueStream()
                .map(row -> row.get(0).asLong())
                .toList();
    }

    private static Map<String, Object> kafka(BrokerEndpoint topic, Object format, Object... fields) {
        var settings = stream("KafkaIngest", format, fields);
        settings.putAll(Map.of(
                "topics",
                List.of(topic.topic()),
                "bootstrapServers",
                Servers.kafka().bootstrapServers()));
        return settings;
    }

    private static String packed(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
