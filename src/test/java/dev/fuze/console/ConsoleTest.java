package dev.fuze.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.fuze.console.ConsoleBrowser.MARKUP;
import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.TestBroker.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The console on a Fuze that has no servers. */
class ConsoleTest {

    private static TestFuze fuze;

    @RegisterExtension
    final ConsoleBrowser console = new ConsoleBrowser();

    @BeforeAll
    static void start(@TempDir Path data) {
        fuze = new TestFuze(TestFuze.settings(data));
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
    void shouldSignInByTheLinkAndSayWhatEachEmptyViewIsFor() {
        console.open(fuze.api());

        console.awaitText("No policies yet");
        assertThat(console.page().url()).endsWith("/#/overview");
        console.goTo("Quarantine");
        console.awaitText("Nothing is in quarantine");
        console.goTo("Conflicts");
        console.awaitText("No conflicts");
        console.goTo("Live graph");
        console.awaitText("Nothing to draw yet");
    }

    @Test
    void shouldRefuseAWrongTokenAndTakeTheRightOneFromTheKeyboard() {
        console.open(fuze.api().url(), "/#token=wrong");
        console.awaitText("Fuze did not accept that token");

        console.page().keyboard().insertText(fuze.api().token());
        console.press("Enter");
        console.awaitText("No policies yet");

        console.button("Sign out").press("Enter");
        assertThat(console.labelled("API token")).isFocused();
    }

    @Test
    void shouldSaySoWhileFuzeDoesNotAnswer() {
        console.open(fuze.api());
        console.awaitText("No policies yet");

        console.page().context().setOffline(true);
        assertThat(console.find("#connection")).containsText("Fuze does not answer");

        console.page().context().setOffline(false);
        assertThat(console.find("#connection")).isEmpty();
    }

    @Test
    void shouldKeepTheChosenTheme() {
        console.open(fuze.api());
        assertThat(console.find("body")).hasCSS("background-color", "rgb(244, 245, 247)");

        console.button("Dark theme").click();
        console.page().reload();

        assertThat(console.find("body")).hasCSS("background-color", "rgb(17, 20, 24)");
    }

    @Test
    void shouldDrawAPolicyInTroubleFirstWithItsCause() {
        var described = forwarding("archive");
        described.put("metadata", object("displayName", MARKUP));
        fuze.api().save("a", described).ok();
        String waiting = fuze.api().activate(forwarding("copies"));

        console.open(fuze.api());

        Locator first = console.find("article").first();
        assertThat(first).containsText("Waiting");
        assertThat(first.locator("h2")).hasText(waiting);
        assertThat(first.locator(".box"))
                .hasText(new String[] {"Kafka topic readings", "Rule 0 forwards all", "Kafka topic copies"});
        assertThat(first.locator(".sources .failing")).isVisible();
        assertThat(first.locator(".notice")).containsText("fuze.connections.kafka.brokers");
        assertThat(console.find("article").last()).containsText("Inactive" + MARKUP);
    }

    @Test
    void shouldShowEachFaultOfAnExampleAtItsFieldAndActivateItOnceMended() {
        console.open(fuze.api());
        console.link("Start from an example").click();
        console.link("Large orders").click();
        Locator json = console.labelled("Policy JSON");
        String example = json.inputValue();

        json.fill(example.replace("\"retry\": 2", "\"retry\": -1")
                .replace("\"topic\": \"graph-changes\"", "\"queue\": \"q\""));
        console.press("Control+s");
        assertThat(console.find(".faulty")).containsText(new String[] {"topic is required", "\"retry\": -1"});
        assertThat(console.find(".faulty .problem").last()).hasText("must not be negative");

        json.fill(example.replace("MATCH", "MACH"));
        console.button("Check").click();
        assertThat(console.find(".faulty")).containsText("\"cypher\"");

        json.fill(example.replace("\"forwardingRules\":", "\"forwardingRules\""));
        console.button("Check").click();
        assertThat(console.find(".faulty")).containsText("\"forwardingRules\" [");

        json.fill(example);
        console.button("Save and activate").click();
        console.awaitText("Activated.");
        assertThat(fuze.api().status("large-orders").get("status").asText()).isEqualTo("ACTIVE");
    }

    @Test
    void shouldNotSaveANewPolicyOverAnother() {
        fuze.api().save("large-orders", forwarding("kept")).ok();
        console.open(fuze.api());
        console.goTo("Policies");
        console.link("Large orders").click();

        console.button("Save").click();

        console.awaitText("There is a policy named large-orders already");
        assertThat(destinationOf("large-orders")).isEqualTo("kept");
    }

    @Test
    void shouldGoBackToAnEarlierVersionAndDelete() {
        fuze.api().save("p", forwarding("first")).ok();
        fuze.api().save("p", forwarding("second")).ok();
        console.open(fuze.api());
        console.find("article a").click();

        console.find(".versions button").click();
        assertThat(console.find(".changed")).containsText("first");
        console.goTo("Overview");
        console.find("article a").click();
        console.button("Save").click();
        console.awaitText("Saved.");
        assertThat(destinationOf("p")).isEqualTo("first");

        console.button("Delete").click();
        console.confirm();
        console.awaitText("Start from an example");
        assertThat(fuze.api().get("default/retrievePolicy/p").status()).isEqualTo(404);
    }

    private static Map<String, Object> forwarding(String topic) {
        return distribution(KAFKA.endpoint("topic", "readings"), rule(null, KAFKA.endpoint("topic", topic)));
    }

    private static String destinationOf(String name) {
        return fuze.api()
                .get("default/retrievePolicy/" + name)
                .ok()
                .at("/policy/forwardingRules/0/multicast/brokers/0/topic")
                .asText();
    }
}
