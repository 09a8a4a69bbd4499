package dev.fuze.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.fuze.console.ConsoleBrowser.MARKUP;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.TestBroker.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.devstack.Neo4jServer;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.replicate.Links;
import dev.fuze.testing.Api;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ConflictsIT {

    @RegisterExtension
    final ConsoleBrowser console = new ConsoleBrowser();

    private final Neo4jServer here = Servers.neo4j();
    private final Neo4jServer there = Servers.secondNeo4j();
    private final String label = TestBroker.uniqueName();
    private TestFuze fuze;
    private String link;

    @BeforeEach
    void replicateBothWays(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, KAFKA));
        BrokerEndpoint toHere = KAFKA.fresh();
        BrokerEndpoint toThere = KAFKA.fresh();
        link = fuze.api().activate(Links.writer(here, toHere));
        fuze.api().activate(Links.writer(there, toThere));
        fuze.api()
                .activate(object(
                        "instances",
                        object("here", TestFuze.credentials(here), "there", TestFuze.credentials(there)),
                        "triggers",
                        List.of(Links.sender("here", label, toThere), Links.sender("there", label, toHere))));
        run(there, "CREATE (:T {ref: 1, name: 'first'})");
        awaitNames(here, "first");
    }

    @AfterEach
    void stop() {
        fuze.close();
    }

    @Test
    void shouldExplainAConflictAndWriteTheDiscardedValueToBothSides() {
        fuze.api().post("deactivatePolicy", link);
        run(there, "MATCH (n:T) SET n.name = '" + MARKUP + "'");
        run(here, "MATCH (n:T) SET n.name = 'later'");
        fuze.api().post("activatePolicy", link);
        fuze.api().awaitStatus(link, status -> !status.get("notices").isEmpty());
        openConflicts();

        assertThat(console.labelled("Details")).containsText("This database’s edit won");
        assertThat(console.labelled("Details")).containsText("KeptlaterDiscarded" + MARKUP);
        console.button("Write it").press("Enter");
        console.awaitText("Wrote name");
        awaitNames(there, MARKUP);

        console.button("Drop all").click();
        console.confirm();
        console.awaitText("No conflicts");
    }

    @Test
    void shouldSayWhyALinkIsPausedAndSkipTheTransaction() {
        run(here, "CREATE CONSTRAINT FOR (n:T) REQUIRE n.name IS UNIQUE");
        run(there, "CREATE (:T {ref: 2, name: 'first'})");
        run(there, "CREATE (:T {ref: 3, name: 'next'})");
        openConflicts();

        assertThat(console.find(".paused")).containsText("already exists");
        console.button("Skip").click();
        console.confirm();

        console.awaitText("Skipped");
        awaitNames(here, "first", "next");
    }

    private void openConflicts() {
        console.open(fuze.api());
        console.labelled(link).getByText("See conflicts").click();
    }

    private void awaitNames(Neo4jServer server, String... names) {
        await().atMost(Api.PATIENCE)
                .untilAsserted(() ->
                        assertThat(run(server, "MATCH (n:T) RETURN n.name")).containsExactlyInAnyOrder(names));
    }

    /** T stands for this test's label. */
    private List<String> run(Neo4jServer server, String cypher) {
        return Servers.driver(server).executableQuery(cypher.replace(":T", ":" + label)).execute().records().stream()
                .map(row -> row.get(0).asString())
                .toList();
    }
}
