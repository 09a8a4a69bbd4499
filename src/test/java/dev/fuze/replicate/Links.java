package dev.fuze.replicate;

import static dev.fuze.testing.Examples.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.devstack.Neo4jServer;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Examples;
import dev.fuze.testing.TestFuze;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;

/** The policies that replicate between two databases, in the forms that GraphGrid's tutorial gives them. */
public final class Links {
    private Links() {}

    public static Map<String, Object> writer(Neo4jServer target, BrokerEndpoint endpoint) {
        return object(
                "defaultNeo4jCredentials", TestFuze.credentials(target), "txDataBrokerEndpoints", List.of(endpoint));
    }

    /** A replication trigger on one instance, for entities known by {@code ref}. */
    public static Map<String, Object> sender(String instance, String label, BrokerEndpoint to) {
        String destination = switch (to.broker()) {
            case KAFKA -> "topic: '%s'".formatted(to.topic());
            case SQS -> "queueName: '%s'".formatted(to.queue());
            case RABBITMQ ->
                "queueName: '%s', exchangeName: '%s', routingKey: '%s'"
                        .formatted(to.queue(), to.exchange(), to.routingKey());
        };
        Map<String, Object> trigger =
                Examples.trigger("after", """
                CALL apoc.broker.send('%s', {txData: {txData}, lastTxId: {lastTxId}, sendingUri: '%s'}, {%s})
                YIELD connectionName RETURN 1""".formatted(to.connectionName(), instance, destination));
        trigger.put("uidLabels", List.of(label));
        trigger.put("includedInstances", List.of(instance));
        return trigger;
    }

    static Map<String, Object> sender(Side from, BrokerEndpoint to) {
        return sender(from.name(), from.label(), to);
    }

    static Map<String, Object> triggers(Side a, Side b, Object... triggers) {
        return object(
                "instances",
                object(a.name(), TestFuze.credentials(a.server()), b.name(), TestFuze.credentials(b.server())),
                "triggers",
                List.of(triggers));
    }

    static ConditionFactory soon() {
        return await().atMost(Api.PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(50));
    }

    static void awaitEqual(Side a, Side b) {
        soon().untilAsserted(() -> assertThat(b.graph()).isEqualTo(a.graph()));
    }
}
