package dev.fuze.standing;

import static dev.fuze.testing.StandingApi.standing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.cypher.StandingPattern;
import dev.fuze.testing.Servers;
import dev.fuze.testing.StreamApi;
import dev.fuze.testing.TestFuze;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.summary.ProfiledPlan;

class MatchingIT extends OnOneFuze {

    private final ResultFile out = ResultFile.in(data);
    private String name = "";
    private int seen;

    @Test
    void shouldReportARootOnceAndCancelItWhenItsLastWayGoes() {
        watch("MATCH (t:#Tank)<-[:FEEDS]-(:#Pump {on: true}) RETURN DISTINCT id(t)");
        String tank =
                "{'id(t)':" + run("CREATE (t:#Tank) RETURN id(t)").getFirst().get(0) + "}";

        after("MATCH (t:#Tank) CREATE (t)<-[:FEEDS]-(:#Pump {n: 1, on: true})", "+" + tank);
        after("MATCH (t:#Tank) CREATE (t)<-[:FEEDS]-(:#Pump {n: 2, on: true})");
        after("MATCH (p:#Pump {n: 1}) DETACH DELETE p");
        after("MATCH (p:#Pump) SET p.on = false", "-" + tank);
        after("MATCH (p:#Pump) SET p.on = true", "+" + tank);
        after("MATCH (t:#Tank) REMOVE t:#Tank SET t:#Spare", "-" + tank);
        after("MATCH (t:#Spare) SET t:#Tank", "+" + tank);
        after("MATCH (:#Pump)-[f]->() DELETE f", "-" + tank);
    }

    @Test
    void shouldFollowReturnedValuesAndRelationshipProperties() {
        watch("MATCH (a:#)-[p:PAYS WHERE p.sum > a.limit]->(b:#) RETURN a.name, p.sum AS sum");

        after("CREATE (:# {name: 'ida', limit: 5})-[:PAYS {sum: 3}]->(:#)");
        after("MATCH (:#)-[p]->() SET p.sum = 6", "+{'a.name':'ida','sum':6}");
        after("MATCH (:#)-[p]->() SET p.sum = 7", "-{'a.name':'ida','sum':6}", "+{'a.name':'ida','sum':7}");
        after("MATCH (a:#)-[p]->() SET p.note = 'x', a.note = 'y'");
        after("MATCH (a:#)-->() REMOVE a.limit", "-{'a.name':'ida','sum':7}");
    }

    @Test
    void shouldPropagateOverStoredDataOnceAndMendWhatWasNotCaptured() {
        run("UNWIND range(1, 2500) AS n CREATE (:#Hub {open: true})-[:HAS]->(:# {n: n})");
        watch("MATCH (:#Hub {open: true})-[:HAS]->(x:#) WHERE x.n > 2 RETURN x.n AS n");
        queries().awaitIdle(name);
        assertThat(out.results()).isEmpty();

        assertThat(queries()
                        .call("POST", "control/propagate?include-sleeping=true", null)
                        .status())
                .isEqualTo(202);
        assertThat(news()).hasSize(2498).doesNotHaveDuplicates();
        run("CALL fuze.trigger.pause('standing query default/" + name + "')");
        run("MATCH (x:# {n: 9}) DETACH DELETE x");
        queries().propagate(name);

        assertThat(news()).containsExactly("-{'n':9}");
    }

    @Test
    void shouldCancelAllThatRestsOnAHub() {
        watch("MATCH (:#Hub {open: true})-[:HAS]->(x:#) RETURN DISTINCT id(x)");
        run("CREATE (h:#Hub {open: true}) FOREACH (n IN range(1, 4500) | CREATE (h)-[:HAS]->(:#))");
        List<String> made = news();

        run("MATCH (h:#Hub) SET h.open = false");

        assertThat(made).hasSize(4500);
        assertThat(news().stream().map(result -> result.replace('-', '+')).sorted())
                .isEqualTo(made.stream().sorted().toList());
    }

    @Test
    void shouldTellANewNodeFromADeletedOneWithItsId() {
        watch("MATCH (n:#) RETURN DISTINCT id(n) AS id");
        long id = run("CREATE (n:#) RETURN id(n)").getFirst().get(0).asLong();
        news();

        // Neo4j reuses an id when it likes, so this is the change that it would then send.
        after(
                "CALL apoc.broker.send('_fuze', {format: 1, deletedNodes: [%d], nodes: [%1$d]}, {queueName: 'default/%s'})"
                        .formatted(id, name),
                "-{'id':" + id + "}",
                "+{'id':" + id + "}");
    }

    @Test
    void shouldKnowQuinesIdsAndShowNoneOfFuzesOwnNodes() {
        var streams = new StreamApi(fuze.api());
        watch("MATCH (n) WHERE id(n) = idFrom('#') OR n.# IS NOT NULL OR n._fuzeId = '#' RETURN n");

        run("CREATE (:_FuzeTest {_fuzeId: '#'})");
        String id = streams.rows(own("MATCH (n) WHERE id(n) = idFrom('#') SET n.size = {w: 2} RETURN strId(n)"))
                .at("/0/0")
                .asText();
        queries().propagate(name);

        assertThat(news()).containsExactly("+{'n':{'id':'" + id + "','labels':[],'properties':{'size':{'w':2}}}}");
        run("MATCH (n:_FuzeTest) DELETE n");
    }

    @Test
    void shouldQuarantineAnEntityOnWhichThePatternFails() {
        watch("MATCH (n:#) WHERE 12 / n.parts > 1 RETURN n.parts AS parts");

        run("UNWIND [3, 0, 4] AS parts CREATE (:# {parts: parts})");

        // The entities of one transaction have no order.
        assertThat(news()).containsExactlyInAnyOrder("+{'parts':3}", "+{'parts':4}");

        assertThat(fuze.api().quarantine(name)).singleElement().asString().contains("by zero");
        after("MATCH (n:# {parts: 3}) SET n.parts = 0", "-{'parts':3}");
    }

    @Test
    void shouldCatchUpAfterAPauseAndCancelWhatAnEarlierPatternMatched() {
        watch("MATCH (n:#) RETURN n.a AS a");
        fuze.api().post("deactivatePolicy", name);
        run("CREATE (:# {a: 1, b: 2})");
        fuze.api().post("activatePolicy", name);
        assertThat(news()).containsExactly("+{'a':1}");

        fuze.api()
                .save(name, standing(own("MATCH (n:#) RETURN n.b AS b"), "file", out.asOutput()))
                .ok();
        queries().propagate(name);

        assertThat(news()).containsExactly("-{'a':1}", "+{'b':2}");
    }

    @Test
    void shouldDoTheSameWorkForAChangeHoweverManyOtherMatchesThereAre() {
        var pattern = StandingPattern.parse(
                own("MATCH (a:#A {on: true})-[:R]->(b:#B)-[:S]->(:#C {on: true}) RETURN DISTINCT id(a)"), true);
        run("CREATE INDEX FOR (n:#A) ON (n.on)");
        long id = run("CREATE (:#A {on: true})-[r:R]->(:#B)-[:S]->(:#C {on: true}) RETURN id(r)")
                .getFirst()
                .get(0)
                .asLong();
        long alone = databaseHits(pattern, id);

        run("MATCH (c:#C) UNWIND range(1, 3000) AS n CREATE (:#A {on: true})-[:R]->(:#B)-[:S]->(c)");

        assertThat(databaseHits(pattern, id)).isPositive().isLessThanOrEqualTo(alone + 5);
    }

    @Test
    void shouldWatchAnotherDatabaseOfAnotherVersion() {
        Map<String, Object> definition =
                standing(own("MATCH (a:#)-[:R]->(b)--(:#) RETURN DISTINCT id(a) AS a"), "file", out.asOutput());
        definition.put("neo4jCredentials", TestFuze.credentials(Servers.neo4j2026()));
        queries().create(definition);
        var driver = Servers.driver(Servers.neo4j2026());

        var a = driver.executableQuery(own("CREATE (a:#)-[:R]->()<-[:S]-(:#) RETURN id(a)"))
                .execute()
                .records()
                .getFirst()
                .get(0);
        out.awaitResults(1);
        driver.executableQuery(own("MATCH (:#)-[s:S]->() DELETE s")).execute();

        assertThat(out.awaitResults(2)).containsExactly("+{'a':" + a + "}", "-{'a':" + a + "}");
    }

    private static long databaseHits(StandingPattern pattern, long relationship) {
        return hits(Servers.driver(Servers.neo4j())
                .executableQuery("PROFILE " + pattern.aroundRelationships().orElseThrow())
                .withParameters(Map.of(StandingPattern.IDS, List.of(relationship)))
                .execute()
                .summary()
                .profile());
    }

    private static long hits(ProfiledPlan plan) {
        return plan.dbHits()
                + plan.children().stream().mapToLong(MatchingIT::hits).sum();
    }

    private void watch(String pattern) {
        name = queries().create(standing(own(pattern), "file", out.asOutput()));
    }

    private void after(String write, String... expected) {
        run(write);
        assertThat(news()).as(write).containsExactly(expected);
    }

    private List<String> news() {
        queries().awaitIdle(name);
        List<String> all = out.results();
        List<String> news = all.subList(seen, all.size());
        seen = all.size();
        return news;
    }
}
