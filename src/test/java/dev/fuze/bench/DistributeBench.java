package dev.fuze.bench;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Examples;
import dev.fuze.testing.PlainKafka;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.neo4j.driver.Session;

/** A backlog of txData from Kafka, through a rule that passes every second message, to Kafka. */
final class DistributeBench {

    private record Case(String name, String cypher, int messages, int parcelsInEach) {}

    private static final String HEAVY = """
            WITH $txData.assignedNodeProperties.byLabel.Parcel AS parcels
            UNWIND [uid IN keys(parcels) WHERE any(change IN parcels[uid] WHERE change.key = 'grams' AND change.value >= 500)] AS uid
            """;

    private static final List<Case> CASES = List.of(
            new Case("filter", HEAVY + "RETURN uid AS out", 120_000, 1),
            new Case("filter, 30 nodes a message", HEAVY + "RETURN uid AS out", 6_000, 30),
            new Case("writing rule", HEAVY + "CREATE (:Weighed {uid: uid}) RETURN uid AS out", 60_000, 1));

    private DistributeBench() {}

    static void run(Path folder) throws Exception {
        try (var fuze = new TestFuze(TestFuze.settings(folder, Servers.neo4j(), KAFKA));
                Admin admin = PlainKafka.admin()) {
            for (Case each : CASES) {
                BrokerEndpoint source = KAFKA.fresh();
                for (List<Integer> part : IntStream.range(0, each.messages())
                        .boxed()
                        .gather(Gatherers.windowFixed(5000))
                        .toList()) {
                    KAFKA.send(
                            source,
                            part.stream()
                                    .map(n -> txData(n, each.parcelsInEach()))
                                    .toList());
                }
                double plain = Rates.median(() -> plainRoute(admin, source, each));
                double fused = Rates.median(() -> {
                    BrokerEndpoint destination = KAFKA.fresh();
                    String policy = fuze.api().activate(distribution(source, rule(each.cypher(), destination)));
                    double rate = rate(admin, destination, each.messages());
                    fuze.api().delete(policy);
                    return rate;
                });
                Rates.compare(
                        "Kafka to Kafka, %s (%,d B)"
                                .formatted(
                                        each.name(),
                                        txData(0, each.parcelsInEach()).length()),
                        fused,
                        "plain Camel route, a query a message",
                        plain);
            }
        }
    }

    /** What a user would write by hand, with one session kept open. It is timed on the start of the same topic. */
    private static double plainRoute(Admin admin, BrokerEndpoint source, Case each) throws Exception {
        BrokerEndpoint destination = KAFKA.fresh();
        String options = "?brokers=" + Servers.kafka().bootstrapServers();
        try (Session session = Servers.driver(Servers.neo4j()).session();
                var camel = new DefaultCamelContext()) {
            RouteBuilder.addRoutes(
                    camel,
                    routes -> routes.from("kafka:" + source.topic() + options + "&autoOffsetReset=earliest")
                            .unmarshal()
                            .json(Map.class)
                            .setBody(exchange -> session.run(
                                            each.cypher(),
                                            Map.of(
                                                    "txData",
                                                    exchange.getMessage().getBody()))
                                    .list(row -> row.get("out").asString()))
                            .split(routes.body())
                            .to("kafka:" + destination.topic() + options));
            camel.start();
            return rate(admin, destination, Math.min(each.messages() / 4, 3000));
        }
    }

    private static double rate(Admin admin, BrokerEndpoint destination, int messages) throws Exception {
        var partition = new TopicPartition(destination.topic(), 0);
        return 2
                * Rates.until(
                        messages / 2,
                        () -> admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                                .partitionResult(partition)
                                .get()
                                .offset());
    }

    /** New parcels, of which the first is heavy in every second message. */
    private static String txData(int number, int parcels) {
        var changes = new LinkedHashMap<String, Object>();
        var created = new LinkedHashMap<String, Object>();
        for (int i = 0; i < parcels; i++) {
            String uid = "`Parcel`:`ref`:`p-" + number + "-" + i + "`";
            created.put(uid, Map.of("action", "ADDED"));
            changes.put(
                    uid,
                    List.of(
                            change("ref", "p-" + number + "-" + i),
                            change("grams", i == 0 && number % 2 == 0 ? 900L : 100L),
                            change("depot", "depot " + number % 50)));
        }
        var uids = changes.keySet();
        return new String(
                Json.bytes(Map.of(
                        "transactionId", number,
                        "commitTime", System.currentTimeMillis(),
                        "createdNodes", created,
                        "assignedLabels",
                                Map.of(
                                        "byLabel",
                                        Map.of(
                                                "Parcel",
                                                uids.stream()
                                                        .map(uid -> Map.of("nodeUid", uid, "action", "ADDED"))
                                                        .toList())),
                        "assignedNodeProperties",
                                Map.of(
                                        "byLabel",
                                        Map.of("Parcel", changes),
                                        "byUid",
                                        changes,
                                        "byKey",
                                        Map.of("ref", uids, "grams", uids, "depot", uids)))),
                UTF_8);
    }

    private static Map<String, Object> change(String key, Object value) {
        return Examples.object(
                "key",
                key,
                "value",
                value,
                "oldValue",
                null,
                "type",
                value.getClass().getSimpleName(),
                "action",
                "ADDED");
    }
}
