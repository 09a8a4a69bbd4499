package dev.fuze.api;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.TestBroker.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TryPolicyIT {

    private static TestFuze fuze;

    private final String label = TestBroker.uniqueName();
    private final BrokerEndpoint destination = KAFKA.fresh();

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA));
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldLetLaterRulesSeeAWriteAndKeepNothing() {
        JsonNode results = tryRules(
                "CREATE (n:%s {n: txData.n}) RETURN n.n AS out".formatted(label),
                "CREATE (:%s) RETURN 1 / (txData.n - 7) AS out".formatted(label),
                "MATCH (n:%s) RETURN count(n) AS out".formatted(label));

        assertThat(results)
                .extracting(result -> result.get("messages").toString())
                .containsExactly("[\"7\"]", "[]", "[\"1\"]");
        assertThat(results.at("/0/writes").asBoolean()).isTrue();
        assertThat(results.at("/1/error").asText()).contains("by zero");
        assertThat(written()).isZero();
    }

    @Test
    void shouldSendNothingThroughTheOutbox() {
        String send = "CALL apoc.broker.send('kafka', {n: $txData.n}, {topic: '%s'}) YIELD message RETURN 1 AS out"
                .formatted(destination.topic());

        JsonNode results = tryRules(send);
        // The outbox keeps order, so anything from the trial would arrive before this.
        Servers.driver(Servers.neo4j())
                .executableQuery(send)
                .withParameters(Map.of("txData", Map.of("n", 8)))
                .execute();

        assertThat(results.at("/0/messages/0").asText()).isEqualTo("1");
        assertThat(Inbox.received(destination, 1)).containsExactly("{\"n\":8}");
    }

    @Test
    void shouldNotRunAProcedureThatCommitsByItself() {
        JsonNode results = tryRules(
                "CALL apoc.periodic.iterate('RETURN 1 AS n', 'CREATE (:%s)', {}) YIELD total RETURN total AS out"
                        .formatted(label));

        assertThat(results.at("/0/skipped").asText()).contains("apoc.periodic.iterate");
        assertThat(written()).isZero();
    }

    @Test
    void shouldTryASavedWorker() {
        var worker = object("cypher", "RETURN message.n + 1 AS next", "listeningEndpoints", destination);
        fuze.api().save(label, object("workers", object("adder", worker))).ok();

        JsonNode result = fuze.api()
                .call("POST", "default/tryPolicy/" + label, object("message", object("n", 7)))
                .ok()
                .at("/results/0");

        assertThat(result.get("step").asText()).isEqualTo("Worker adder");
        assertThat(result.at("/messages/0").asText()).isEqualTo("{\"next\":8}");
    }

    private JsonNode tryRules(String... cyphers) {
        Object[] rules =
                Stream.of(cyphers).map(cypher -> rule(cypher, destination)).toArray();
        var body = object("policy", distribution(KAFKA.endpoint("topic", label), rules), "message", object("n", 7));
        return fuze.api().call("POST", "default/tryPolicy/" + label, body).ok().get("results");
    }

    private int written() {
        return Servers.driver(Servers.neo4j())
                .executableQuery("MATCH (n:%s) RETURN n".formatted(label))
                .execute()
                .records()
                .size();
    }
}
