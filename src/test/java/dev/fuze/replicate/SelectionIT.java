package dev.fuze.replicate;

import static dev.fuze.replicate.Links.soon;
import static dev.fuze.testing.Examples.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.TestBroker;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionIT extends TwoDatabases {

    @Test
    void shouldLetNothingOutThatIsNotSelected() {
        BrokerEndpoint topic = linkOneWay(
                "select",
                object(
                        "labels",
                        List.of("Public"),
                        "relationshipTypes",
                        List.of("TO"),
                        "properties",
                        List.of("name"),
                        "relationshipWhere",
                        "r.open"));

        a.run("""
                CREATE (p:T:Public {ref: 1, name: 'p', secretKey: 'secret'}), (q:T:Public {ref: 2}),
                  (s:T:SecretLabel {ref: 'secret', name: 'secret'}), (p)-[:TO {ref: 'secret 1', open: true}]->(s),
                  (p)-[:SECRET {ref: 'secret 2', open: true}]->(q), (p)-[:TO {ref: 'secret 3'}]->(q),
                  (p)-[:TO {ref: 3, open: true}]->(q), (:SecretLabel:T)""");
        a.run("MATCH (n:T) SET n.secretKey = 'secret too'");
        a.run("MATCH (p:T {ref: 1}), (s:T:SecretLabel) DETACH DELETE s SET p.name = 'last'");

        soon().until(() -> b.graph().toString().contains("last"));
        assertThat(b.graph()).hasSize(3);
        assertThat(sent(topic, 2)).doesNotContainIgnoringCase("secret");
    }

    @Test
    void shouldCreateWhatEntersAndRemoveWhatLeaves() {
        BrokerEndpoint topic = linkOneWay("select", object("nodeWhere", "n.region <> 'EU'"));
        a.run("""
                CREATE (n:T:SecretLabel {ref: 'secret', region: 'EU', name: 'secret', gone: 'secret', stays: 1}),
                  (n)-[:TO {ref: 1}]->(:T {ref: 2, region: 'US'})""");

        a.run(
                "MATCH (n:T {ref: 'secret'}) SET n.ref = 1, n.region = 'US', n.name = 'open' REMOVE n.gone, n:SecretLabel");
        awaitEqual();
        a.run("MATCH (n:T {ref: 1}) SET n.region = 'EU', n.name = 'secret' CREATE (n)-[:TO {ref: 'secret'}]->(n)");
        soon().until(() -> b.graph().size() == 1);
        a.run("MATCH (n:T {ref: 1})-[r]->(n) DELETE r SET n.region = 'UK', n.name = 'back'");
        awaitEqual();

        assertThat(sent(topic, 4)).doesNotContainIgnoringCase("secret").doesNotContain("\"EU\"", "gone");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n.region <>", "m.region = 1", "n.region = $region", "nosuch(n)"})
    void shouldRefuseABadPredicate(String predicate) {
        Map<String, Object> sender = Links.sender(a, TestBroker.KAFKA.endpoint("topic", "unused"));
        sender.put("select", object("nodeWhere", predicate));

        assertThat(api().save("bad", Links.triggers(a, b, sender)).status()).isEqualTo(400);
    }

    /** All that reached the broker, with the payloads decoded. */
    private static String sent(BrokerEndpoint topic, int messages) {
        List<String> bodies = Inbox.received(topic, messages);
        assertThat(bodies).hasSize(messages);
        return bodies.stream()
                .map(body -> {
                    String payload = Json.read(body.getBytes(UTF_8), JsonNode.class)
                            .at("/txData/fuze/payload")
                            .asText();
                    return body.replace(payload, new String(Base64.getDecoder().decode(payload), UTF_8));
                })
                .collect(Collectors.joining());
    }
}
