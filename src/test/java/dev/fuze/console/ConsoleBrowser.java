package dev.fuze.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.fuze.testing.Api;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The console in the Chromium on the PATH, with a new tab for each test. A test fails if the page throws, breaks its
 * security policy, or asks anything of a server but Fuze.
 */
final class ConsoleBrowser implements AfterEachCallback {

    /** Would load an image, and so show in the page, if it were ever taken for markup. */
    static final String MARKUP = "<img src=x onerror=alert(1)>";

    private static final int PATIENCE_MILLIS = 30_000;
    private static Browser chromium;

    private final List<String> faults = new ArrayList<>();
    private Page page;

    /** Follows a link such as the one that {@code dev} prints. */
    void open(Api api) {
        open(api.url(), "/#token=" + api.token());
    }

    void open(String url, String path) {
        page = chromium().newPage(new Browser.NewPageOptions().setViewportSize(1400, 850));
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error") && !message.text().startsWith("Failed to load resource")) {
                faults.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(url + "/")) {
                faults.add("asked for " + request.url());
            }
        });
        page.navigate(url + path);
    }

    Page page() {
        return page;
    }

    void goTo(String view) {
        page.locator("nav a", new Page.LocatorOptions().setHasText(view)).click();
    }

    Locator find(String selector) {
        return page.locator(selector);
    }

    Locator labelled(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator link(String words) {
        return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(words));
    }

    /** Agrees to the question that is being asked. */
    void confirm() {
        page.locator("dialog .danger").click();
    }

    void press(String... keys) {
        Arrays.stream(keys).forEach(page.keyboard()::press);
    }

    /** Waits until the view has these words. */
    void awaitText(String words) {
        PlaywrightAssertions.assertThat(page.locator("main")).containsText(words);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (page != null) {
            int images = page.locator("main img").count();
            page.close();
            assertThat(faults).isEmpty();
            assertThat(images).as("images made from a user's text").isZero();
        }
    }

    /** One for all tests. It ends with the JVM, when Playwright's driver loses its input. */
    private static synchronized Browser chromium() {
        if (chromium == null) {
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
            chromium = Playwright.create(
                            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(onPath("chromium"))
                            .setArgs(List.of(
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync",
                                    "--disable-quic",
                                    "--disable-gpu")));
        }
        return chromium;
    }

    private static Path onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The tests need " + program + " on the PATH"));
    }
}
