package dev.fuze.write;

import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.write.Client.concurrently;
import static dev.fuze.write.Client.range;
import static dev.fuze.write.Client.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.FuzeProcess;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SIGKILL, again and again, while requests come by every way. */
class WriterKillIT {

    private static final int BY_KAFKA = 9000;
    private static final int ALL = 10_000;
    private static final int KILLS = 4;

    @Test
    void shouldEndWithExactlyOneNodeForEachRequest(@TempDir Path data) throws Exception {
        BrokerEndpoint source = KAFKA.fresh();
        try (var fuze = new FuzeProcess(TestFuze.settings(data, Servers.neo4j(), KAFKA))) {
            var client = new Client(fuze::api, Servers.neo4j());
            // Small commits put many of them between a batch's first and its acknowledgement.
            String policy =
                    fuze.api().activate(object("txRequestBrokerEndpoints", List.of(source), "maxBatchSize", 25));
            KAFKA.send(source, client.creates(0, BY_KAFKA));
            var calls = CompletableFuture.runAsync(
                    () -> concurrently(8, ALL - BY_KAFKA, n -> sendUntilTaken(client, BY_KAFKA + n)),
                    Thread::startVirtualThread);

            for (int kill = 1; kill <= KILLS; kill++) {
                int reached = kill * ALL / (KILLS + 2);
                await().atMost(Api.PATIENCE)
                        .pollInterval(Duration.ofMillis(20))
                        .until(() -> client.query("MATCH (x:L) RETURN count(x)")
                                        .getFirst()
                                        .get(0)
                                        .asInt()
                                >= reached);
                fuze.killAndRestart();
            }

            calls.join();
            client.awaitWritten(ALL);
            fuze.api().awaitStatus(policy, status -> status.get("backlog").asInt() == 0);
            assertThat(client.written()).isEqualTo(range(0, ALL));
            assertThat(fuze.api().get("viewQuarantine").ok().get("quarantine")).isEmpty();
        }
    }

    private static Api.Reply sendUntilTaken(Client client, int n) {
        var request = with(client.create(n), "fuzeId", "request-" + n);
        return await().atMost(Api.PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .until(() -> client.post(n % 2 == 0 ? "write" : "writeAsync", request), reply -> reply.status() == 200);
    }
}
