package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.WebSocketRoute;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.sdk.channel.Health;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Plugins, channels, findings, nodes and the configuration, each while it changes. */
class LiveHealthTest extends LivePageTest {
    private static final String NODES = """
            "shards":3,"nodes":[
              {"id":"one","address":"10.0.0.5:17355","self":true,"state":"up","version":"1",
               "shards":[0,2],"accounts":["pager"],"differences":[]},
              {"id":"two","address":"10.0.0.6:17355","self":false,"state":"unreachable",
               "shards":[],"accounts":[],"differences":["It lacks the agent helper."]}],""";

    @Override
    LanewayBuilder extend(LanewayBuilder engine) {
        return super.extend(engine)
                .watchedPluginDirectory(home.resolve("plugins"))
                .configFile(file());
    }

    @Test
    void showsAJarThatBreaksAChannelThatGoesDownAndASessionThatSticks() throws IOException {
        Path plugins = Files.createDirectories(home.resolve("plugins"));
        openWith("diagnostics: { stuckSessionWarnMs: 200, stuckSessionAbortMs: '1h' }");
        assertThat(page.locator("#headline")).hasText("Nothing needs attention.");
        assertThat(page.locator("#nodes")).hasCount(0);

        Files.writeString(plugins.resolve("torn.jar"), "not a jar");
        assertThat(having("#plugins li", "torn")).containsText("broken");
        pager.context.join().report(new Health.Degraded(MARKUP));
        assertThat(having("#channels li", MARKUP)).containsText("degraded");
        gateway.engine().send("agent:main:silent", "hang");
        assertThat(having("#diagnoses li", "silent")).containsText("stalled");
        checkLooks("live-health");

        Files.delete(plugins.resolve("torn.jar"));
        pager.context.join().report(new Health.Healthy());
        agent.given("hang").answer("awake");
        assertThat(page.locator("#headline")).hasText("Nothing needs attention.");
    }

    @Test
    void showsARecovery() throws IOException {
        openWith("diagnostics: { stuckSessionWarnMs: 200, stuckSessionAbortMs: 400 }");
        gateway.engine().send("agent:main:silent", "hang");
        assertThat(page.locator("#diagnoses .recovery")).hasText("The run was aborted");
    }

    @Test
    void showsAnOutageWithItsCause() throws IOException {
        openWith("");
        gateway.engine().send("agent:main:patient", "hello");
        agent.given("hello").defer("The model server answered HTTP 503.");

        assertThat(having("#diagnoses li", "out of service")).containsText("HTTP 503");
        assertThat(page.locator("#headline")).containsText("HTTP 503");
        show("Queue");
        assertThat(page.locator("#queues .why")).containsText("which is out of service");
    }

    @Test
    void aChangedFileIsReloadedAndABadOneIsRefused() throws IOException {
        openWith("");
        assertThat(page.locator("#configuration")).containsText("The file is what is in force");
        write("agents: { defaults: { maxConcurrent: 'many' } }");
        assertThat(page.locator("#configuration")).containsText("would apply: agents.defaults.maxConcurrent");
        press("Reload");
        assertThat(page.locator("dialog")).containsText("Nothing was changed");
        page.keyboard().press("Escape");

        write(ONE_SLOT);
        press("Reload");
        assertThat(page.locator("dialog")).containsText("Applied: agents.defaults.maxConcurrent");
        press("Close");
        show("Queue");
        assertThat(having("#lanes li", "main")).containsText("0 of 1");
    }

    /** The gateway here is one node, so the test adds a cluster's fields to its status on the way. */
    @Test
    void showsTheNodesOfACluster() throws IOException {
        page.routeWebSocket(url -> true, browser -> {
            WebSocketRoute server = browser.connectToServer();
            server.onMessage(frame -> browser.send(frame.text().replace("\"recoveries\":", NODES + "\"recoveries\":")));
        });
        openWith("");

        assertThat(having("#nodes li", "serves this page")).containsText("Shards: 0, 2 · Accounts: pager");
        assertThat(having("#nodes li", "unreachable")).containsText("It lacks the agent helper.");
        assertThat(page.locator("#headline a")).containsText("cannot be reached");
        assertThat(page.locator("#headline a"))
                .hasAttribute("title", Pattern.compile("on no node that answers[^$]*differs from this one"));
        checkLooks("live-nodes");
    }

    private void openWith(String settings) throws IOException {
        write(settings);
        open("Health", "");
    }

    private void write(String settings) throws IOException {
        Files.writeString(
                file(), "{ gateway: { auth: { token: '%s' } }, %s }".formatted(ServedGateway.ADMIN_TOKEN, settings));
    }

    private Path file() {
        return home.resolve("laneway.json5");
    }
}
