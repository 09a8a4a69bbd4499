package dev.fuze.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.fuze.console.ConsoleBrowser.MARKUP;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.TestBroker.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Locator;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Api;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LiveGraphIT {

    private static TestFuze fuze;

    @RegisterExtension
    final ConsoleBrowser console = new ConsoleBrowser();

    private final String buyer = TestBroker.uniqueName();
    private final String order = TestBroker.uniqueName();
    private final BrokerEndpoint source = KAFKA.fresh();
    private String stream;

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA));
    }

    @BeforeEach
    void startStream() {
        var model = object(
                "nodes",
                List.of(nodeType(buyer, "buyer"), nodeType(order, "order")),
                "edges",
                List.of(object("name", "PLACED", "from", buyer, "to", order)));
        stream = fuze.api()
                .activate(object(
                        "ingestSource",
                        object("type", "BrokerIngest", "endpoint", source),
                        "format",
                        object("type", "GraphJson", "model", model)));
    }

    @AfterEach
    void clear() {
        fuze.deleteAllPolicies();
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldDrawEntitiesAsTheyAreWrittenAndExpandANode() {
        write(record("Ada", "earlier"));
        watch();

        KAFKA.send(source, record("Ada", MARKUP));
        console.awaitText("2 nodes, 1 edge");
        node("<img").press("Enter");
        assertThat(console.labelled("Selected node")).containsText(MARKUP);
        console.labelled("Depth").selectOption("2");
        console.button("Expand").press("Enter");

        console.awaitText("3 nodes, 2 edges");
        assertThat(node("earlier")).isVisible();
    }

    @Test
    void shouldDrawAQueryAndExpandItsNodes() {
        write(record("Ada", "first"), record("Ada", "second"));
        watch();

        run("MATCH (n RETURN n");
        assertThat(console.labelled("Query").locator(".bad")).containsText("line 1");
        run("MATCH (n:%s {order: 'first'}) RETURN n, 9007199254740993 AS exact".formatted(order));
        assertThat(console.labelled("Rows")).containsText("9007199254740993");
        console.awaitText("1 node, 0 edges");
        node("first").click();
        console.labelled("Depth").selectOption("2");
        console.button("Expand").click();

        console.awaitText("3 nodes, 2 edges");
        assertThat(node("second")).isVisible();
    }

    @Test
    void shouldSampleAFastStreamAndKeepTheSelectedNode() {
        watch();
        KAFKA.send(source, record("Ada", "chosen"));
        node("chosen").click();

        KAFKA.send(source, many(0, 3000));
        console.awaitText("showing a sample");
        Awaitility.await()
                .pollInterval(Duration.ofMillis(300))
                .atMost(Api.PATIENCE)
                .until(() -> {
                    KAFKA.send(source, many(3000, 3100));
                    return console.find(".heading").textContent().contains("250 nodes");
                });

        console.button("Pause").click();
        console.awaitText("Paused");
        assertThat(console.labelled("Nodes").locator("button")).hasCount(250);
        assertThat(node("chosen")).hasAttribute("aria-current", "true");
    }

    private void watch() {
        console.open(fuze.api());
        console.link("Watch live").click();
        assertThat(console.find(".heading .dot")).hasText("Live");
    }

    private void write(String... records) {
        KAFKA.send(source, records);
        fuze.api()
                .awaitStatus(
                        stream,
                        status -> status.at("/counts/received").asInt() == records.length
                                && status.get("backlog").asInt() == 0);
    }

    private void run(String cypher) {
        console.labelled("Cypher query").fill(cypher);
        console.press("Control+Enter");
    }

    private Locator node(String caption) {
        return console.labelled("Nodes").locator("button", new Locator.LocatorOptions().setHasText(caption));
    }

    private static List<String> many(int from, int until) {
        return IntStream.range(from, until)
                .mapToObj(n -> record("b" + n, "o" + n))
                .toList();
    }

    private static String record(String buyer, String order) {
        return new String(Json.bytes(object("buyer", buyer, "order", order)), UTF_8);
    }

    private static Map<String, Object> nodeType(String name, String key) {
        return object("name", name, "key", List.of(key), "attributes", List.of(object("name", key)));
    }
}
