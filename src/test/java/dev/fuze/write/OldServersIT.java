package dev.fuze.write;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.numbered;
import static dev.fuze.testing.Examples.numbers;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.write.Client.range;
import static dev.fuze.write.Client.request;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Neo4j 3.5 works, unfused. Anything older is told why it does not. */
class OldServersIT {

    @Test
    void shouldWriteAndDistributeOnNeo4j35(@TempDir Path data) {
        try (var fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j35(), KAFKA))) {
            var client = new Client(fuze::api, Servers.neo4j35());
            BrokerEndpoint requests = KAFKA.fresh();
            BrokerEndpoint source = KAFKA.fresh();
            BrokerEndpoint destination = KAFKA.fresh();
            KAFKA.send(requests, client.creates(0, 20));
            KAFKA.send(source, numbered(22, 30));

            fuze.api().activate(object("txRequestBrokerEndpoints", List.of(requests)));
            fuze.api()
                    .activate(distribution(
                            source,
                            rule(client.labelled("CREATE (x:L {n: {txData}.n}) RETURN x.n AS out"), destination)));
            JsonNode split = client.write(
                    request(client.statement("CREATE (:L {n: {n}})", "n", 20), client.failing(), client.create(21)));
            JsonNode read = client.call("read", client.create(-1));

            assertThat(split.get("status").asText()).isEqualTo("FAILED_WITH_RETRY");
            assertThat(split.get("returnedBookmark").asText()).startsWith("neo4j:bookmark");
            assertThat(read.at("/transactionRequest/errorCode").asText()).endsWith("AccessMode");
            assertThat(Inbox.received(destination, 8)).isEqualTo(numbers(22, 30));
            assertThat(client.awaitWritten(30)).isEqualTo(range(0, 30));
        }
    }

    @Test
    void shouldSayThatAServerWithNoCommonProtocolIsTooOld(@TempDir Path data) throws IOException {
        try (var server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Thread.startVirtualThread(() -> refuseEveryVersion(server));
            Properties settings = TestFuze.settings(data);
            settings.setProperty("fuze.neo4j.uri", "bolt://127.0.0.1:" + server.getLocalPort());

            try (var fuze = new TestFuze(settings)) {
                Api.Reply reply = fuze.api().call("POST", "write", object("statement", "RETURN 1"));

                assertThat(reply.status()).isEqualTo(503);
                assertThat(reply.text()).contains("ONgDB 1.0");
            }
        }
    }

    /** A Bolt server answers the handshake with four zeros if it has none of the versions offered. */
    private static void refuseEveryVersion(ServerSocket server) {
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                client.getInputStream().readNBytes(20);
                client.getOutputStream().write(new byte[4]);
            } catch (IOException _) {
                // The test has ended, or the client has gone.
            }
        }
    }
}
