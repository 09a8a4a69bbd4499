package dev.fuze.replicate;

import static dev.fuze.replicate.Links.soon;
import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.TestBroker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderIT extends TwoDatabases {
    private static final String THOUSAND = "UNWIND range(1, 1000) AS i CREATE (:T {ref: i, n: 0})";

    @Test
    void shouldApplyShuffledAndRepeatedMessagesWholeAndInOrder() {
        List<String> messages = capture("CREATE (:T {ref: 0})", THOUSAND, "MATCH (n:T {ref: 1}) SET n.n = 1");
        BrokerEndpoint topic = KAFKA.fresh();
        intoB = api().activate(Links.writer(b.server(), topic));
        var allButOneChunk =
                new ArrayList<>(messages.subList(2, messages.size()).reversed());
        allButOneChunk.addFirst(messages.getFirst());

        KAFKA.send(topic, allButOneChunk);
        api().awaitTrouble(intoB, "is missing from");
        assertThat(b.count()).isEqualTo(1);

        KAFKA.send(topic, messages);
        awaitEqual();
        b.run("MATCH (n:T {ref: 0}) DELETE n");
        KAFKA.send(topic, messages);
        long all = 3L * messages.size() - 1;
        api().awaitStatus(
                        intoB, status -> status.at("/counts/received").asLong() == all && !status.hasNonNull("cause"));
        assertThat(b.count()).isEqualTo(1000);
        soon().until(() -> b.value("MATCH (n:_FuzeHeld) RETURN count(n)").asInt() == 0);
    }

    @Test
    void shouldWaitAtAGapUntilToldToSkipIt() {
        List<String> messages = capture("CREATE (:T {ref: 1})", "CREATE (:T {ref: 2})", "CREATE (:T {ref: 3})");
        BrokerEndpoint topic = KAFKA.fresh();
        intoB = api().activate(Links.writer(b.server(), topic));

        KAFKA.send(topic, messages.get(0), messages.get(2));
        api().awaitTrouble(intoB, "are missing from");
        assertThat(b.count()).isEqualTo(1);

        assertThat(skip()).hasSize(1);
        assertThat(b.value("MATCH (n:T) RETURN collect(n.ref)").asList()).containsExactlyInAnyOrder(1L, 3L);
        assertThat(skip()).isEmpty();
    }

    @Test
    void shouldPauseAtAClashUntilItIsGoneOrSkipped() {
        b.run("CREATE CONSTRAINT FOR (n:T) REQUIRE n.mail IS UNIQUE");
        b.run("CREATE (:T {ref: 'own', mail: 'taken'})");
        linkOneWay();

        a.run("CREATE (:T {ref: 1})");
        a.run("CREATE (:T {ref: 2}), (:T {ref: 3, mail: 'taken'})");
        a.run("CREATE (:T {ref: 4})");
        assertThat(api().awaitTrouble(intoB, "cannot be applied").get("cause").asText())
                .contains("mail", "taken");
        assertThat(b.count()).isEqualTo(2);
        b.run("MATCH (n:T {ref: 'own'}) DELETE n");
        awaitEqual();
        api().awaitStatus(intoB, status -> !status.hasNonNull("cause"));

        a.run("CREATE (:T {ref: 5, mail: 'taken'})");
        a.run("CREATE (:T {ref: 6})");
        api().awaitTrouble(intoB, "cannot be applied");
        skip();
        soon().until(() -> b.value("MATCH (n:T) RETURN sum(n.ref)").asInt() == 1 + 2 + 3 + 4 + 6);
        assertThat(api().quarantine(intoB)).isEmpty();
    }

    @Test
    void shouldCarryAValueThatIsLargerThanAnyMessage() {
        linkBothWays(TestBroker.SQS);

        a.run("CREATE (:T {ref: 1, text: $text})", Map.of("text", "\"\u00e9\n".repeat(400_000)));

        awaitEqual();
    }

    private JsonNode skip() {
        return api().call("POST", "default/skipReplication/" + intoB, null).ok().get("skipped");
    }

    /** The messages of some transactions, which must name their origin, predecessor and chunk. */
    private List<String> capture(String... transactions) {
        BrokerEndpoint topic = KAFKA.fresh();
        api().activate(Links.triggers(a, b, Links.sender(a, topic)));
        Stream.of(transactions).forEach(a::run);

        String origin = a.value("CALL fuze.info() YIELD origin").asString();
        try (Inbox inbox = KAFKA.listen(topic)) {
            soon().until(() -> inbox.bodies().stream()
                            .filter(body -> body.contains("\"chunk\":0,"))
                            .count()
                    == transactions.length);
            long predecessor = 0;
            for (String body : inbox.bodies()) {
                JsonNode header =
                        Json.read(body.getBytes(UTF_8), JsonNode.class).at("/txData/fuze");
                assertThat(header.get("origin").asText()).isEqualTo(origin);
                assertThat(header.get("predecessor").asLong()).isEqualTo(predecessor);
                assertThat(body.length()).isLessThan(256 * 1024);
                predecessor = header.get("sequence").asLong();
            }
            return inbox.bodies();
        }
    }
}
