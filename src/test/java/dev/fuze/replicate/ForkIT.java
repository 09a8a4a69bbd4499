package dev.fuze.replicate;

import static dev.fuze.replicate.Links.soon;
import static dev.fuze.testing.TestBroker.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.component.FuzeComponent;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plain txData, as GraphGrid's fork of APOC sends it. In these messages {@code <x>} is the uid of the node x. */
class ForkIT extends TwoDatabases {
    private BrokerEndpoint topic;

    @BeforeEach
    void listen() {
        topic = KAFKA.fresh();
        Map<String, Object> writer = Links.writer(b.server(), topic);
        writer.put("lastTransactionId", 1_000_000);
        intoB = api().activate(writer);
    }

    @Test
    void shouldApplyEachIdOnceWhateverItsOrder() {
        send(70, "'createdNodes': {'<x>': {}}, " + assigned("x", "n", "1", "Long"));
        send(20, "'createdNodes': {'<y>': {}}");
        send(71, assigned("x", "n", "2", "Long"));
        send(70, "'createdNodes': {'<x>': {}}, " + assigned("x", "n", "1", "Long"));
        send(90, """
                'createdRelationships': {'`TO`:`ref`:`r:1`': {'uidOfStartNode': '<x>', 'uidOfEndNode': '<old>', 'type': 'TO'}},
                'deletedNodes': {'<y>': {}}, 'assignedLabels': {'byUid': {'<x>': ['Red']}},
                """ + assigned("x", "ref", "'x2'", "String"));
        send(20, "'createdNodes': {'<y>': {}}");

        a.run("CREATE (:T:Red {ref: 'x2', n: 2})-[:TO {ref: 'r:1'}]->(:T {ref: 'old'})");
        api().awaitStatus(intoB, status -> status.at("/counts/received").asInt() == 6);
        assertThat(b.graph()).isEqualTo(a.graph());
    }

    @Test
    void shouldRestoreTypesAndTheForksSwappedCoordinates() {
        int id = 0;
        for (String[] property : List.of(
                new String[] {
                    "place", "{'crs': 'wgs-84', 'latitude': 120.5, 'longitude': 31.0, 'height': null}", "PointValue"
                },
                new String[] {"path", "[{'crs': 'cartesian-3d', 'x': 1, 'y': 2, 'z': 3}]", "Array.PointValue"},
                new String[] {"day", "'2031-03-04'", "LocalDate"},
                new String[] {"at", "'2031-03-04T05:06+01:00[Europe/Rome]'", "ZonedDateTime"},
                new String[] {"span", "'P1Y2DT3.5S'", "DurationValue"},
                new String[] {"reals", "[1, 'NaN']", "double[]"},
                new String[] {"bytes", "'AP+A'", "byte[]"})) {
            send(++id, assigned("x", property[0], property[1], property[2]));
        }

        a.run("""
                CREATE (:T {ref: 'x', place: point({longitude: 120.5, latitude: 31}), path: [point({x: 1, y: 2, z: 3})],
                  day: date('2031-03-04'), at: datetime('2031-03-04T05:06[Europe/Rome]'), span: duration('P1Y2DT3.5S'),
                  reals: [1.0, 0.0 / 0.0], bytes: $bytes})""", Map.of("bytes", new byte[] {0, -1, -128}));
        awaitEqual();
    }

    @Test
    void shouldQuarantineWhatIsMalformedAndReplayItCorrected() {
        b.run("UNWIND range(1, 100) AS i CREATE (:T {ref: toString(i)})");

        for (String uid : List.of("", "<>", "``:``:``", "`" + label + "`:``:`7`")) {
            send(1, "'deletedNodes': {'" + uid + "': {'action': 'REMOVED'}}");
        }
        send(2, assigned("1", "n", "'text'", "Long"));
        send(3, "'assignedLabels': {'byUid': {'<1>': ['_FuzeOutbox']}}");
        KAFKA.send(topic, "not json", "[]", "{}", "{\"txData\": {\"fuze\": {\"origin\": 1}}}");

        List<JsonNode> entries = api().awaitQuarantine(intoB, 10);
        assertThat(b.count()).isEqualTo(100);
        api().call(
                        "POST",
                        "replayQuarantine/" + entries.getFirst().get("fuzeId").asText(),
                        message(1, "'deletedNodes': {'<7>': {}}"))
                .ok();
        soon().until(() -> b.count() == 99);
    }

    @Test
    void shouldApplyFromAPlainYamlRoute(@TempDir Path data) throws Exception {
        try (var camel = new DefaultCamelContext()) {
            camel.addComponent("fuze", new FuzeComponent(new Settings(TestFuze.settings(data, b.server()), Map.of())));
            PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString("route.yaml", """
                    - from:
                        uri: direct:changes
                        steps:
                          - to: fuze:apply
                    """));
            camel.start();

            camel.createProducerTemplate().sendBody("direct:changes", message(1, "'createdNodes': {'<x>': {}}"));
        }

        assertThat(b.count()).isEqualTo(1);
    }

    private static String assigned(String node, String key, String value, String type) {
        return "'assignedNodeProperties': {'byUid': {'<%s>': [{'key': '%s', 'value': %s, 'type': '%s'}]}}"
                .formatted(node, key, value, type);
    }

    private void send(long id, String sections) {
        KAFKA.send(topic, message(id, sections));
    }

    private String message(long id, String sections) {
        return "{'txData': {'transactionId': %d, 'commitTime': 1600000000000, %s}, 'sendingUri': '%s'}"
                .formatted(id, sections, label)
                .replaceAll("<(\\w*)>", "`" + label + "`:`ref`:`$1`")
                .replace('\'', '"');
    }
}
