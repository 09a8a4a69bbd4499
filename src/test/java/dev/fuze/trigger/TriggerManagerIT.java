package dev.fuze.trigger;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.trigger;
import static dev.fuze.testing.Examples.triggers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.devstack.Neo4jServer;
import dev.fuze.testing.Api;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Record;

/** Trigger policies on a server with the plugin, and on one with APOC alone. */
class TriggerManagerIT {

    private static TestFuze fuze;

    private final String label = TestBroker.uniqueName();

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data));
    }

    @AfterEach
    void deletePolicies() {
        fuze.deleteAllPolicies();
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    static Stream<Arguments> hosts() {
        return Stream.of(
                Arguments.of(Named.of("plugin", Servers.neo4j()), "fuze"),
                Arguments.of(Named.of("APOC", Servers.neo4jWithoutPlugin()), "apoc"));
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void shouldTurnRecordsIntoAGraphAfterTheCommit(Neo4jServer database) {
        api().activate(triggers(database, trigger("after", """
                UNWIND apoc.trigger.nodesByLabel({assignedLabels}, '%1$s') AS leg
                MERGE (a:%1$sPort {code: leg.from}) MERGE (b:%1$sPort {code: leg.to}) MERGE (a)-[:SAILS]->(b)
                DETACH DELETE leg""".formatted(label))));

        for (String leg : List.of("from: 'A', to: 'B'", "from: 'B', to: 'C'", "from: 'D', to: 'C'")) {
            run(database, "CREATE (:" + label + " {" + leg + "})");
            await().atMost(Api.PATIENCE).until(() -> count(database, "(:" + label + ")") == 0);
        }

        assertThat(count(database, "(:" + label + "Port)")).isEqualTo(4);
        assertThat(count(database, "(:" + label + "Port)-[:SAILS]->()")).isEqualTo(3);
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void shouldGiveTheFunctionsOnPropertiesAndNotLoop(Neo4jServer database) {
        api().activate(triggers(
                database,
                trigger(
                        "before",
                        "UNWIND apoc.trigger.nodesByLabel({assignedNodeProperties}, '" + label
                                + "') AS n SET n.edits = coalesce(n.edits, 0) + 1"),
                trigger(
                        "before",
                        "UNWIND apoc.trigger.propertiesByKey({assignedNodeProperties}, '" + label
                                + "') AS p WITH p.node AS n, p.new AS v SET n.copy = v")));

        run(database, "CREATE (:" + label + " {" + label + ": 7})");

        assertThat(count(database, "(:" + label + " {edits: 1, copy: 7})")).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void shouldPutBackItsOwnTriggersAndLeaveOthersAlone(Neo4jServer database, String host) {
        run(database, "CALL " + host + ".trigger.add('" + label + "', 'RETURN 1', {phase: 'after'})");
        var own = trigger("before", "RETURN 2");
        String policy = api().activate(triggers(database, own));
        run(database, "CALL " + host + ".trigger.remove('" + own.get("triggerName") + "')");
        await().atMost(Api.PATIENCE).until(() -> names(database, host).contains(own.get("triggerName")));
        var clashing = trigger("before", "RETURN 3");
        clashing.put("triggerName", label);
        api().awaitTrouble(api().activate(triggers(database, clashing)), "is taken by a user");

        api().delete(policy);
        fuze.deleteAllPolicies();

        assertThat(names(database, host)).contains(label).doesNotContain((String) own.get("triggerName"));
        run(database, "CALL " + host + ".trigger.remove('" + label + "')");
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void shouldRefuseAStatementThatWouldBlockWrites(Neo4jServer database) {
        Api.Reply function = api().save(
                        "typo",
                        triggers(database, trigger("before", "UNWIND {createdNodes} AS n\nSET n.a = nosuch(1)")));
        Api.Reply parameter =
                api().save("typo", triggers(database, trigger("before", "UNWIND $createdNodez AS n SET n.a = 1")));

        assertThat(function.status()).isEqualTo(400);
        assertThat(function.text()).contains("triggers[0].triggerCypher", "line 2, column 11");
        assertThat(parameter.status()).isEqualTo(400);
        assertThat(parameter.text()).contains("createdNodez");
    }

    @Test
    void shouldSayHowToInstallThePluginForTxData() {
        Api.Reply reply =
                api().save("needy", triggers(Servers.neo4jWithoutPlugin(), trigger("after", "RETURN {txData}")));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text()).contains("fuze-neo4j-plugin.jar");
    }

    @Test
    void shouldLetOneNameDifferBetweenInstancesAndCatchUpWithOneThatWasDown() {
        Neo4jServer first = Servers.neo4j();
        Neo4jServer second = Servers.neo4jWithoutPlugin();
        var gone = trigger("before", "RETURN 1");
        String goes = api().activate(triggers(second, gone));
        second.stop();
        api().delete(goes);
        String stamp = "UNWIND {createdNodes} AS n WITH n WHERE n:" + label + " SET n.site = ";
        String policy = api().activate(object(
                "instances", Map.of("a", TestFuze.credentials(first), "b", TestFuze.credentials(second)),
                "triggers",
                        List.of(
                                object(
                                        "triggerName",
                                        label,
                                        "triggerCypher",
                                        stamp + "'a'",
                                        "includedInstances",
                                        List.of("a")),
                                object(
                                        "triggerName",
                                        label,
                                        "triggerCypher",
                                        stamp + "'b'",
                                        "excludedInstances",
                                        List.of("a")))));
        api().awaitTrouble(policy, second.boltUri());
        run(first, "CREATE (:" + label + ")");
        fuze.restart();

        second.start();

        await().atMost(Api.PATIENCE)
                .untilAsserted(
                        () -> assertThat(names(second, "apoc")).contains(label).doesNotContain((String)
                                gone.get("triggerName")));
        run(second, "CREATE (:" + label + ")");
        assertThat(count(first, "(:" + label + " {site: 'a'})")).isEqualTo(1);
        assertThat(count(second, "(:" + label + " {site: 'b'})")).isEqualTo(1);
        assertThat(api().get("activeTriggerPolicies").ok().get("activePolicies"))
                .hasSize(1);
    }

    private static List<String> names(Neo4jServer database, String host) {
        return run(database, "CALL " + host + ".trigger.list()").stream()
                .map(row -> row.get("name").asString())
                .toList();
    }

    private static int count(Neo4jServer database, String pattern) {
        return run(database, "MATCH " + pattern + " RETURN count(*)")
                .getFirst()
                .get(0)
                .asInt();
    }

    private static List<Record> run(Neo4jServer database, String cypher) {
        return Servers.driver(database).executableQuery(cypher).execute().records();
    }

    private static Api api() {
        return fuze.api();
    }
}
