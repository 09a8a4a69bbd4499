package dev.fuze.replicate;

import static dev.fuze.replicate.Links.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.testing.TestBroker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TwoWayIT extends TwoDatabases {

    @ParameterizedTest
    @EnumSource
    void shouldReplicateBothWaysAndThenFallSilent(TestBroker broker) {
        linkBothWays(broker);

        a.run("CREATE (:T {ref: 1, from: 'a'})");
        soon().until(() -> b.count() == 1);
        b.run("MATCH (n:T) SET n.edited = 'b'");

        awaitEqual();
        assertThat(a.graph()).singleElement().asString().contains("from", "edited");
        await().during(Duration.ofMillis(500))
                .until(() -> received(intoA) == 1 && received(intoB) == 1 && a.outbox() + b.outbox() == 0);
    }

    @Test
    void shouldResolveAndRecordConflicts() {
        linkBothWays(TestBroker.KAFKA);
        a.run("UNWIND ['fields', 'same', 'deleted', 'renamed', 'end'] AS ref CREATE (:T {ref: ref, n: 0})");
        awaitEqual();
        Stream.of(intoA, intoB).forEach(policy -> api().post("deactivatePolicy", policy));

        a.run("MATCH (n:T {ref: 'fields'}) SET n.a = 1");
        b.run("MATCH (n:T {ref: 'fields'}) SET n = {ref: 'fields', n: 0, b: 2}");
        b.run("MATCH (n:T {ref: 'same'}) SET n.n = 'earlier'");
        a.run("MATCH (n:T {ref: 'same'}) SET n.n = 'later'");
        a.run("MATCH (n:T) WHERE n.ref IN ['deleted', 'end'] DELETE n");
        b.run(
                "MATCH (n:T {ref: 'deleted'}), (m:T {ref: 'end'}) SET n.n = 1 CREATE (m)-[:TO {ref: 1}]->(:T {ref: 'new'})");
        a.run("MATCH (n:T {ref: 'renamed'}) SET n.ref = 'other'");
        b.run("MATCH (n:T {ref: 'renamed'}) SET n.n = 5");
        a.run("CREATE (:T {ref: 'both', a: 1})");
        b.run("CREATE (:T {ref: 'both', b: 2})");
        Stream.of(intoA, intoB).forEach(policy -> api().post("activatePolicy", policy));

        awaitEqual();
        assertThat(a.value("MATCH (n:T) WITH n ORDER BY n.ref RETURN collect([n.ref, n.n, n.a, n.b])")
                        .toString())
                .isEqualTo("""
                        [["both", NULL, 1, 2], ["fields", 0, 1, 2], ["new", NULL, NULL, NULL], \
                        ["other", 5, NULL, NULL], ["same", "later", NULL, NULL]]""");
        assertThat(conflicts(intoA))
                .contains("LOCAL_EDIT_WON `same` later earlier", "LOCAL_DELETE_WON `deleted` null null");
        assertThat(conflicts(intoB))
                .containsExactlyInAnyOrder(
                        "REMOTE_EDIT_WON `same` later earlier", "REMOTE_DELETE_WON `deleted` null null");
        awaitNotice(intoB, "conflicts on record: 2");
    }

    @Test
    void shouldKeepItsOwnNodesFewAndSurviveAWipe() {
        linkBothWays(TestBroker.KAFKA);
        for (int i = 0; i < 30; i++) {
            a.run("CREATE (:T {ref: 1, round: $i})", Map.of("i", i));
            a.run("MATCH (n:T) DELETE n");
        }
        b.run("MATCH (n) WHERE any(label IN labels(n) WHERE label IN ['_FuzeChain', '_FuzeTombstones']) DELETE n");

        a.run("CREATE (:T {ref: 1, round: 'last'})");

        awaitEqual();
        for (Side side : List.of(a, b)) {
            soon().until(
                            () -> side.value("MATCH (n:_FuzeTombstones) RETURN count(n)")
                                    .asInt(),
                            nodes -> nodes > 0 && nodes < 26);
        }
    }

    private static long received(String policy) {
        return api().status(policy).at("/counts/received").asLong();
    }

    private static List<String> conflicts(String policy) {
        return api().get("default/viewConflicts/" + policy)
                .ok()
                .get("conflicts")
                .valueStream()
                .map(each -> String.join(
                        " ",
                        each.get("kind").asText(),
                        each.get("entity").asText().replaceAll(".*:", ""),
                        each.get("kept").asText(),
                        each.get("discarded").asText()))
                .toList();
    }
}
