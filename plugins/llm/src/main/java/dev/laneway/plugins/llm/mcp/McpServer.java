package dev.laneway.plugins.llm.mcp;

import dev.laneway.plugins.llm.config.McpServerSettings;
import dev.laneway.plugins.llm.tool.Tool;
import dev.laneway.plugins.llm.tool.ToolNames;
import dev.laneway.plugins.llm.tool.ToolResult;
import dev.laneway.plugins.llm.tool.ToolSource;
import dev.laneway.plugins.llm.tool.Toolbox;
import dev.laneway.sdk.process.Supervisor;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One configured server. If it dies its tools stay on offer, and the next call starts it again. If it has never come
 * up, each turn tries again, but waits only briefly, so that a broken server does not hold up the chat.
 */
public final class McpServer implements ToolSource {
    private static final Duration PATIENCE_AFTER_FAILURE = Duration.ofSeconds(3);

    private final String name;
    private final Supervisor<McpConnection> supervisor;
    private volatile @Nullable List<Tool> tools;
    private Start start;

    private McpServer(McpServerSettings settings) {
        name = settings.name();
        String title = "The MCP server \"" + name + "\"";
        supervisor = new Supervisor<>(
                title,
                settings.command()::start,
                child -> McpConnection.open(title, child, settings.startTimeout(), this::offer));
        start = Start.of(supervisor, settings.startTimeout());
    }

    /** Begins to start the server, and returns at once. */
    public static ToolSource start(McpServerSettings settings) {
        return new McpServer(settings);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Optional<List<Tool>> tools() throws InterruptedException {
        if (tools == null) {
            liveStart().await();
        }
        return Optional.ofNullable(tools);
    }

    @Override
    public void close() {
        supervisor.close();
    }

    private synchronized Start liveStart() {
        if (!start.thread().isAlive()) {
            start = Start.of(supervisor, PATIENCE_AFTER_FAILURE);
        }
        return start;
    }

    private void offer(List<McpSchema.Tool> listed) {
        tools = listed.stream()
                .sorted(Comparator.comparing(McpSchema.Tool::name))
                .map(tool -> new Tool(
                        McpFormats.specification(ToolNames.acceptable(name + Toolbox.SEPARATOR + tool.name()), tool),
                        (arguments, turn) ->
                                ToolResult.of(supervisor.connection().call(tool.name(), arguments, turn::progress))))
                .toList();
    }

    /** An attempt to start the server, and until when turns wait for it. */
    private record Start(Thread thread, long deadline) {
        static Start of(Supervisor<McpConnection> supervisor, Duration patience) {
            Thread thread = Thread.startVirtualThread(() -> {
                try {
                    supervisor.connection();
                } catch (IOException | InterruptedException e) {
                    // The supervisor has logged the cause, and the tools stay unknown.
                }
            });
            return new Start(thread, System.nanoTime() + patience.toNanos());
        }

        void await() throws InterruptedException {
            thread.join(Duration.ofNanos(deadline - System.nanoTime()));
        }
    }
}
