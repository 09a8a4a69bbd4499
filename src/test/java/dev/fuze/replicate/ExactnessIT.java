package dev.fuze.replicate;

import static dev.fuze.replicate.Links.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Examples;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExactnessIT extends TwoDatabases {
    private static final String EVERY_TYPE = """
            {text: '2031-03-04', day: date('2031-03-04'), whole: 9007199254740993, real: 2.0, none: 0.0 / 0.0, yes: true,
             zoned: datetime('2031-03-04T05:06:07.123456789[Asia/Kathmandu]'), offset: datetime('2031-03-04T05:06-03:30'),
             clock: time('05:06:07.000000001+02:00'), local: localtime('05:06'), stamp: localdatetime('2031-03-04T05:06'),
             span: duration({months: 14, days: -3, seconds: 5, nanoseconds: 7}), bytes: $bytes, numbers: [0, 255, 128],
             flat: point({x: 1, y: 2}), cube: point({x: 1, y: 2, z: 3}), place: point({latitude: 10, longitude: 60}),
             peak: point({latitude: 10, longitude: 60, height: 8}), path: [point({x: 1, y: 2}), point({x: 3, y: 4})],
             days: [date('2031-03-04')], spans: [duration('P1D')], reals: [1.0, 2.5], flags: [true], nothing: [],
             odd: 'a`:`b "\\n\\u0000 \\uD83D\\uDE80', `odd ``key`: ''}""";

    @Test
    void shouldKeepEveryTypeInBothDirections() {
        linkBothWays(TestBroker.KAFKA);
        Map<String, Object> bytes = Map.of("bytes", new byte[] {0, (byte) 255, (byte) 128});

        a.run("CREATE (n:T {ref: 1})-[r:SELF {ref: 1}]->(n) SET n += %1$s, r += %1$s".formatted(EVERY_TYPE), bytes);
        b.run("CREATE (n:T {ref: '1'}) SET n += " + EVERY_TYPE, bytes);

        soon().until(() -> a.count() == 2);
        awaitEqual();
        assertThat(b.value("MATCH (n:T {ref: 1}) RETURN n.bytes").asByteArray()).containsExactly(0, 255, 128);
        assertThat(b.value("MATCH (n:T {ref: 1}) RETURN n.place.latitude").asDouble())
                .isEqualTo(10);
    }

    @Test
    void shouldFollowLabelsKeysParallelRelationshipsAndDeletes() {
        linkOneWay();

        for (String change : List.of(
                "CREATE (x:T:Red {ref: 'x', n: 1}), (y:T {ref: 'y'}), (z:T {ref: 'z'}), (z)-[:TO {ref: 0}]->(x)"
                        + " FOREACH (i IN [1, 2, 3] | CREATE (x)-[:TO {ref: i, same: true}]->(y))",
                "MATCH (x:T {ref: 'x'}) REMOVE x:Red, x.n SET x:Blue:`Odd ``label`",
                "MATCH (:T)-[r:TO {ref: 2}]->() DELETE r",
                "MATCH (x:T {ref: 'x'})-[r:TO {ref: 1}]->(y) SET x.ref = 'x2', r.ref = 11 CREATE (y)-[:TO {ref: 1}]->(x)",
                "MATCH (x:T {ref: 'x2'}), (y:T {ref: 'y'}) SET x.ref = 'y', y.ref = 'x2', x.was = 'x'",
                "MATCH (y:T {ref: 'y'}) SET y = {ref: 'y', replaced: 1}",
                "MATCH (y:T {ref: 'y'}) SET y.replaced = 1.0",
                "MATCH (z:T {ref: 'z'}) DETACH DELETE z CREATE (:T {ref: 'z', again: true})",
                "MATCH (z:T {ref: 'z'}) REMOVE z:T SET z.ref = 'bare " + label + "'",
                "MATCH (z {ref: 'bare " + label + "'}) SET z:T, z.back = true")) {
            a.run(change);
            awaitEqual();
        }

        assertThat(b.graph()).hasSize(6);
        assertThat(b.value(
                                "SHOW INDEXES YIELD labelsOrTypes, properties WHERE properties = ['ref'] RETURN collect(labelsOrTypes[0])")
                        .asList())
                .contains(label, "TO");
        assertThat(api().status(intoB).get("notices")).isEmpty();
    }

    @Test
    void shouldUseOneOfTwoUniqueKeysAcrossARestart() {
        for (String key : List.of("ref", "mail")) {
            b.run("CREATE CONSTRAINT FOR (n:T) REQUIRE n.%s IS UNIQUE".formatted(key));
        }
        linkOneWay("uidKeys", List.of("ref", "mail"));
        a.run("CREATE (:T {ref: 'hub', mail: 'hub@example.org'})");

        for (int i = 0; i < 50; i++) {
            a.run("MATCH (h:T {ref: 'hub'}) CREATE (h)-[:TO {ref: $i}]->(:T {mail: $i})", Map.of("i", i));
            if (i == 25) {
                fuze.restart();
            }
        }
        a.run("MATCH (x:T {mail: 1}), (h:T {ref: 'hub'}) SET x.mail = 'hub@example.org', h.mail = 1");

        awaitEqual();
        assertThat(b.value("MATCH (h:T {ref: 'hub'}) RETURN collect(COUNT { (h)-->() })")
                        .asList())
                .containsExactly(50L);
    }

    @Test
    void shouldNameWhatHasNoUsableKeyAndGuessNothing() {
        linkOneWay();
        b.run("CREATE (:T {name: 'lookalike'})");

        long id = a.value("CREATE (n:T {name: 'lookalike'})-[:TO {ref: 1}]->(k:T {ref: 1})-[:BARE]->(k) RETURN id(n)")
                .asLong();
        a.run("CREATE (:T {ref: 'twin', n: 1}), (:T {ref: 'twin', n: 2})");
        a.run("MATCH (n:T {ref: 'twin', n: 2}) DELETE n");

        awaitNotice(intoB, "node :" + label + " with id " + id);
        awaitNotice(intoB, "relationship :BARE");
        awaitNotice(intoB, "several entities have that key: `" + label + "`:`ref`:`twin`");
        assertThat(b.count()).isEqualTo(4);

        a.run("MATCH (n:T {name: 'lookalike'}) SET n.ref = 2");
        soon().until(() ->
                b.value("MATCH (:T {ref: 2})-[r:TO]->() RETURN count(r)").asInt() == 1);
        api().call("DELETE", "default/clearConflicts/" + intoB, null).ok();
        assertThat(api().status(intoB).get("notices")).isEmpty();
    }

    @Test
    void shouldShowAppliedTransactionsOnlyToTriggersThatJustSend() {
        BrokerEndpoint watched = TestBroker.KAFKA.fresh();
        linkOneWay();
        api().post("deactivatePolicy", intoB);
        api().activate(Examples.triggers(
                b.server(),
                Examples.trigger("before", "UNWIND $createdNodes AS n SET n.touched = true"),
                Examples.trigger("after", """
                        CALL apoc.broker.send('kafka', {created: size($createdNodes), tag: $metaData.`fuze.origin`},
                          {topic: '%s'}) YIELD connectionName RETURN 1""".formatted(watched.topic()))));
        a.run("CREATE (:T {ref: 1})");
        a.run("CREATE (:T {ref: 2}), (:T {ref: 3})");
        soon().until(() -> a.outbox() == 0);

        api().post("activatePolicy", intoB);

        String origin = a.value("CALL fuze.info() YIELD origin").asString();
        assertThat(Inbox.received(watched, 2))
                .map(body -> Json.read(body.getBytes(UTF_8), Map.class))
                .containsExactly(Map.of("created", 1, "tag", origin), Map.of("created", 2, "tag", origin));
        awaitEqual();
    }

    @Test
    void shouldSayWhatATargetOrAQueueLacks() {
        Api.Reply refused = api().save("standard", Links.writer(b.server(), TestBroker.SQS.endpoint("queue", "plain")));
        String policy = api().activate(Links.writer(Servers.neo4jWithoutPlugin(), TestBroker.KAFKA.fresh()));

        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.text()).contains("txDataBrokerEndpoints[0].queue", "FIFO");
        api().awaitTrouble(policy, "copy fuze-neo4j-plugin.jar");
    }
}
