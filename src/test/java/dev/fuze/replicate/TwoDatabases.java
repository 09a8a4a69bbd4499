package dev.fuze.replicate;

import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Examples;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A Fuze with every broker, between Neo4j 5 as {@code a} and Neo4j 2026 as {@code b}. */
abstract class TwoDatabases {
    static TestFuze fuze;

    final String label = "T" + TestBroker.uniqueName();
    final Side a = new Side("a", Servers.neo4j(), label);
    final Side b = new Side("b", Servers.neo4j2026(), label);

    /** The names of the writer policies, and of the trigger policy. */
    String intoA;

    String intoB;
    String triggers;

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, TestBroker.values()));
    }

    @AfterEach
    void unlink() {
        fuze.deleteAllPolicies();
        for (Side side : List.of(a, b)) {
            side.run("MATCH (n:T) DETACH DELETE n");
        }
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    static Api api() {
        return fuze.api();
    }

    /** From {@code a} to {@code b} over Kafka, with further fields of the trigger as pairs. */
    BrokerEndpoint linkOneWay(Object... fields) {
        BrokerEndpoint topic = TestBroker.KAFKA.fresh();
        intoB = api().activate(Links.writer(b.server(), topic));
        Map<String, Object> sender = Links.sender(a, topic);
        sender.putAll(Examples.object(fields));
        triggers = api().activate(Links.triggers(a, b, sender));
        return topic;
    }

    void linkBothWays(TestBroker broker) {
        BrokerEndpoint toA = broker.fresh();
        BrokerEndpoint toB = broker.fresh();
        intoA = api().activate(Links.writer(a.server(), toA));
        intoB = api().activate(Links.writer(b.server(), toB));
        triggers = api().activate(Links.triggers(a, b, Links.sender(a, toB), Links.sender(b, toA)));
    }

    void awaitEqual() {
        Links.awaitEqual(a, b);
    }

    void awaitNotice(String policy, String words) {
        api().awaitStatus(policy, status -> status.get("notices").toString().contains(words));
    }
}
