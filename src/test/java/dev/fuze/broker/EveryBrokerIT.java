package dev.fuze.broker;

import static dev.fuze.broker.Rig.await;
import static dev.fuze.broker.Rig.bodies;
import static dev.fuze.broker.Rig.envelopes;
import static dev.fuze.broker.Rig.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Source;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Inbox.Received;
import dev.fuze.testing.TestBroker;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for all three brokers. */
class EveryBrokerIT {

    @ParameterizedTest
    @EnumSource
    void shouldSendInOrderWithIdsAndReadThemBack(TestBroker broker) throws Exception {
        BrokerEndpoint forOthers = broker.fresh();
        BrokerEndpoint forFuze = broker.fresh();
        List<Envelope> sent = envelopes(numbers(35));
        List<String> ids = sent.stream().map(Envelope::id).toList();
        try (var rig = new Rig(broker);
                Inbox inbox = broker.listen(forOthers)) {
            rig.send(rig.to(forOthers), sent);
            rig.send(rig.to(forFuze), sent);
            List<Envelope> read = rig.collect(rig.from(forFuze));

            assertThat(inbox.awaitBodies(35)).isEqualTo(numbers(35));
            assertThat(inbox.messages()).map(Received::id).isEqualTo(ids);
            await().untilAsserted(() -> assertThat(read).map(Envelope::id).isEqualTo(ids));
            assertThat(bodies(read)).isEqualTo(numbers(35));
        }
    }

    @ParameterizedTest
    @EnumSource
    void shouldRedeliverWhatWasNotAcknowledgedInOrderAndWithTheSameIds(TestBroker broker) throws Exception {
        BrokerEndpoint endpoint = broker.fresh();
        broker.send(endpoint, numbers(25));
        try (var rig = new Rig(broker)) {
            String uri = rig.from(endpoint) + "&batchSize=10";
            int settled;
            Batch unsettled;
            try (Source source = rig.open(uri)) {
                settled = Rig.drain(source, 1).size();
                unsettled = Rig.next(source);
            }

            try (Source source = rig.open(uri)) {
                List<Envelope> rest = Rig.drain(source, 25 - settled);

                assertThat(settled).isBetween(1, 10);
                assertThat(bodies(rest)).isEqualTo(numbers(25).subList(settled, 25));
                assertThat(rest.subList(0, unsettled.size()))
                        .map(Envelope::id)
                        .isEqualTo(
                                unsettled.envelopes().stream().map(Envelope::id).toList());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void shouldKeepMessagesAndShowTheBacklogWhileTheRouteFails(TestBroker broker) throws Exception {
        BrokerEndpoint endpoint = broker.fresh();
        broker.send(endpoint, numbers(5));
        var failuresLeft = new AtomicInteger(Integer.MAX_VALUE);
        var taken = new CopyOnWriteArrayList<Envelope>();
        try (var rig = new Rig(broker)) {
            rig.route(rig.from(endpoint), batch -> {
                if (failuresLeft.getAndDecrement() > 0) {
                    throw new Failure.Outage("not yet");
                }
                taken.addAll(batch.envelopes());
            });
            await().until(() -> rig.activity().troubles().containsValue("not yet"));
            await().ignoreExceptions().until(() -> rig.backlog() == 5);

            failuresLeft.set(0);

            await().untilAsserted(() -> assertThat(bodies(taken)).isEqualTo(numbers(5)));
            await().ignoreExceptions().until(() -> rig.backlog() == 0);
            assertThat(rig.activity().troubles()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void shouldCreateWhatIsMissingWithNothingToSend(TestBroker broker) throws Exception {
        String name = TestBroker.uniqueName();
        BrokerEndpoint endpoint = broker.endpoint("topic", name, "exchange", name, "routingKey", "#", "queue", name);
        try (var rig = new Rig(broker)) {
            rig.declare(rig.to(endpoint));
        }

        try (Inbox inbox = broker.listen(endpoint)) {
            broker.send(endpoint, "1");
            assertThat(inbox.awaitBodies(1)).containsExactly("1");
        }
    }
}
