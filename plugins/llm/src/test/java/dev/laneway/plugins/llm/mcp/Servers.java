package dev.laneway.plugins.llm.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.config.Settings;
import dev.laneway.plugins.llm.tool.ToolSource;
import dev.laneway.plugins.llm.tool.Toolbox;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.LogCapture;
import dev.laneway.testkit.PluginConfigs;
import dev.langchain4j.agent.tool.ToolSpecification;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Configured servers as a turn sees them, without a model. After each test, no stack trace was logged. */
final class Servers implements AfterEachCallback {
    final FakeTurn turn = FakeTurn.of("go");

    private final Map<String, Object> settings =
            new HashMap<>(Map.of("model", "unused", "baseUrl", "http://127.0.0.1:1/v1"));
    private final List<ToolSource> sources = new ArrayList<>();
    private final LogCapture log = new LogCapture();

    static ConditionFactory eventually() {
        return Awaitility.await().atMost(Duration.ofMinutes(1));
    }

    /** Sends a signal to a process that the test has started. */
    static void signal(String name, long pid) throws IOException, InterruptedException {
        shell("kill -s " + name + " " + pid);
    }

    /** A process stops only once the thread that got the signal has run. Until then, its other threads may answer. */
    static void freeze(long pid) throws IOException, InterruptedException {
        signal("STOP", pid);
        shell("while grep -qs '^State:.[RSD]' /proc/" + pid + "/status; do :; done");
    }

    private static void shell(String command) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
    }

    /** Turns wait long for it, since the machine may be loaded. */
    Servers add(String name, Map<String, ?> server) {
        set(name + ".startWaitSeconds", 60);
        server.forEach((key, value) -> set(name + "." + key, value));
        return this;
    }

    /** @param path below {@code mcpServers} */
    Servers set(String path, Object value) {
        settings.put("mcpServers." + path, value);
        return this;
    }

    Toolbox toolbox() throws InterruptedException {
        return Toolbox.gather(started());
    }

    List<String> names() throws InterruptedException {
        return toolbox().specifications().stream().map(ToolSpecification::name).toList();
    }

    ToolResult call(String tool, String arguments) throws InterruptedException {
        return toolbox().call(tool, arguments, turn);
    }

    /** The text of a call that must succeed. */
    String text(String tool, String arguments) throws InterruptedException {
        ToolResult result = call(tool, arguments);
        assertThat(result.isError()).as(result.text()).isFalse();
        return result.text();
    }

    /** The text of a call that must fail. */
    String failure(String tool, String arguments) throws InterruptedException {
        ToolResult result = call(tool, arguments);
        assertThat(result.isError()).as(result.text()).isTrue();
        return result.text();
    }

    /** Calls on another thread. Cancelling the future interrupts it, as an abort does. */
    Future<ToolResult> begin(String tool, String arguments) throws InterruptedException {
        Toolbox toolbox = toolbox();
        FutureTask<ToolResult> call = new FutureTask<>(() -> toolbox.call(tool, arguments, turn));
        Thread.startVirtualThread(call);
        return call;
    }

    /** A line for each result, as the doctor would show it. */
    List<String> check() throws InterruptedException {
        List<String> lines = new ArrayList<>();
        for (ToolSource source : started()) {
            source.check().forEach(result -> lines.add((result.isPassed() ? "ok " : "FAIL ") + result));
        }
        return lines;
    }

    String log() {
        return log.text();
    }

    void stop() {
        sources.forEach(ToolSource::close);
        sources.clear();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        stop();
        log.close();
        assertThat(log.exceptions()).isEmpty();
    }

    private synchronized List<ToolSource> started() {
        if (sources.isEmpty()) {
            Settings.from(PluginConfigs.of("runtimes.llm", settings), Map.of())
                    .mcpServers()
                    .forEach(server -> sources.add(McpServer.start(server)));
        }
        return sources;
    }
}
