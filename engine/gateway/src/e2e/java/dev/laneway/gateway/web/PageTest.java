package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.laneway.core.LanewayBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * The page in a real browser, against a real gateway. Every test also fails if the page throws, logs an error (as it
 * does when it breaks its content security policy) or asks anybody but the gateway for anything.
 */
@ExtendWith(Chromium.class)
abstract class PageTest {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    static final String TRANSCRIPT = "#transcript :is(.bubble, .said .markdown)";

    final PuppetAgent agent = new PuppetAgent();
    final List<String> complaints = new ArrayList<>();
    ServedGateway gateway;
    Page page;
    private Browser browser;

    @TempDir
    Path home;

    @BeforeEach
    void openTab(Browser browser) {
        this.browser = browser;
        page = newTab(Screen.DESKTOP);
    }

    /** Goes on in a fresh browser with this screen. */
    void use(Screen screen) {
        page.context().close();
        page = newTab(screen);
    }

    /** A tab that shares no storage with the others. It is closed after the test. */
    Page newTab(Screen screen) {
        Page page = browser.newContext(screen.options()).newPage();
        page.setDefaultTimeout((double) PATIENCE.toMillis());
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            // The browser itself logs each attempt that finds nobody listening.
            if (message.type().equals("error") && !message.text().startsWith("WebSocket connection to")) {
                complaints.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().replaceFirst("^blob:", "").startsWith(gateway.url())
                    && !request.url().startsWith("data:")) {
                complaints.add("Asked for " + request.url());
            }
        });
        return page;
    }

    @AfterEach
    void closeTabs() {
        browser.contexts().forEach(BrowserContext::close);
        gateway.close();
        Assertions.assertThat(complaints).isEmpty();
    }

    /** Starts the gateway with these settings, in JSON5 without the outer braces. */
    void serve(String settings) {
        gateway = new ServedGateway(home, settings, this::extend);
    }

    LanewayBuilder extend(LanewayBuilder engine) {
        return engine.runtime(agent);
    }

    void openAs(String token) {
        page.navigate(gateway.url() + "#token=" + token);
        assertThat(page.locator("#mode")).containsText("Default (");
    }

    void openAsAdmin() {
        serve("");
        openAs(ServedGateway.ADMIN_TOKEN);
    }

    /** Checks what the page shows now, at both widths and in both themes. See {@link Looks}. */
    void checkLooks(String name) {
        Looks.check(page, name);
    }

    /** The admin's main session must read as in a new tab, also after a reload. Both may still have an update to draw. */
    void assertEqualsAReload() {
        Page fresh = newTab(Screen.DESKTOP);
        fresh.navigate(gateway.url() + "#token=" + ServedGateway.ADMIN_TOKEN);
        awaitSameTranscript(fresh);
        page.reload();
        awaitSameTranscript(fresh);
    }

    private void awaitSameTranscript(Page other) {
        await().atMost(PATIENCE)
                .pollInSameThread()
                .untilAsserted(() -> Assertions.assertThat(page.textContent("#transcript"))
                        .isEqualTo(other.textContent("#transcript")));
    }

    /** Lists keep their rows while the pointer is over them. This lets them move again. */
    void pointAway() {
        page.mouse().click(1, 1);
    }

    void send(String text) {
        page.locator("#text").fill(text);
        if (page.evaluate("navigator.maxTouchPoints").equals(0)) {
            page.locator("#text").press("Enter");
        } else {
            button("Send").tap();
        }
    }

    /** Sends a message to an idle session, and returns its run once the page shows it. */
    PuppetAgent.Run start(String prompt) {
        send(prompt);
        assertThat(message(prompt)).containsText("running");
        return agent.given(prompt);
    }

    void pickMode(String mode) {
        page.locator("#mode").selectOption(mode);
    }

    Locator message(String text) {
        return having("#transcript .asked", text);
    }

    Locator queued(String text) {
        return having("#queue li", text);
    }

    Locator answers() {
        return page.locator("#transcript .said .markdown");
    }

    Locator having(String selector, String text) {
        return page.locator(selector, new Page.LocatorOptions().setHasText(text));
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    static String[] inOrder(String... texts) {
        return texts;
    }
}
