package dev.fuze.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.fuze.console.ConsoleBrowser.MARKUP;
import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.numbered;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.TestBroker.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The overview, the editor and quarantine, with messages on their way through Kafka and Neo4j. */
class ConsoleIT {

    private static TestFuze fuze;

    @RegisterExtension
    final ConsoleBrowser console = new ConsoleBrowser();

    private final BrokerEndpoint source = KAFKA.fresh();
    private final BrokerEndpoint destination = KAFKA.fresh();

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), KAFKA));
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
    void shouldShowTheRateOfARunningPolicy() {
        String name = fuze.api().activate(distribution(source, rule(null, destination)));
        console.open(fuze.api());
        var card = console.labelled(name);
        assertThat(card).containsText("Running");

        KAFKA.send(source, numbered(0, 1200));

        assertThat(card).containsText(Pattern.compile("[1-9][\\d,.]* a second"));
        assertThat(card).containsText(Pattern.compile("1,200 received\\s*0 backlog"));
    }

    @Test
    void shouldShowWhatEachRuleOfAnUnsavedEditWouldSend() {
        var policy = distribution(
                source,
                rule("WITH txData WHERE txData.n > 10 RETURN txData.text AS out", destination),
                rule("RETURN 1 / (txData.n - 7) AS out", destination));
        fuze.api().save("p", policy).ok();
        console.open(fuze.api());
        console.labelled("p").locator("a").click();

        console.labelled("Sample message").fill("{\"n\": 7, \"text\": \"" + MARKUP + "\"}");
        console.press("Control+Enter");
        assertThat(console.find(".result")).containsText(new String[] {"Would send nothing", "by zero"});

        var json = console.labelled("Policy JSON");
        json.fill(json.inputValue().replace("> 10", "> 5"));
        console.button("Try").click();
        assertThat(console.find(".result").first())
                .containsText("Would send 1 message to Kafka topic " + destination.topic() + "\"" + MARKUP + "\"");
    }

    @Test
    void shouldCorrectReplayAndDropMessagesFromTheKeyboard() {
        String name = fuze.api().activate(distribution(source, rule("RETURN 12 / txData.n AS out", destination)));
        KAFKA.send(source, MARKUP, "{\"n\":0}");
        fuze.api().awaitQuarantine(name, 2);
        console.open(fuze.api());
        console.link("2 in quarantine").press("Enter");
        var details = console.labelled("Details");
        assertThat(details).containsText("not JSON");
        assertThat(details.locator("textarea")).hasValue(MARKUP);

        console.find(".entries .choices button").first().press("ArrowDown");
        console.press("Enter");
        assertThat(details).containsText("by zero");
        console.press("Tab", "Tab", "Control+a");
        console.page().keyboard().insertText("{\"n\":4}");
        console.press("Tab", "Enter");
        console.awaitText("Replayed.");
        assertThat(Inbox.received(destination, 1)).containsExactly("3");

        console.press("Tab", "Tab", "Tab", "Tab", "Enter", "Tab", "Enter");
        console.awaitText("Nothing of " + name + " is in quarantine");
        assertThat(fuze.api().quarantine(name)).isEmpty();
    }
}
