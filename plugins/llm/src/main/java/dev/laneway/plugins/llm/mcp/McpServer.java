package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.config.McpAddress;
import dev.laneway.plugins.llm.config.McpServerSettings;
import dev.laneway.plugins.llm.config.McpServerSettings.Program;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import dev.laneway.plugins.llm.tool.Tool;
import dev.laneway.plugins.llm.tool.ToolSource;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One configured server. If it dies or freezes its tools stay on offer, and the next call gets a new connection. If it
 * has never come up, each turn tries again, but waits only briefly, so that a broken server does not hold up the chat.
 */
public final class McpServer implements ToolSource {
    private static final Logger log = LoggerFactory.getLogger(McpServer.class);
    private static final Duration WAIT_AFTER_FAILURE = Duration.ofSeconds(3);
    /** The online check is interrupted after a minute, and should have named the server by then. */
    private static final Duration WAIT_IN_CHECK = Duration.ofSeconds(45);

    private final McpServerSettings settings;
    private final Connector connector;
    private volatile @Nullable Catalog catalog;
    private Start start;

    private McpServer(McpServerSettings settings) {
        this.settings = settings;
        connector = switch (settings.location()) {
            case Program program -> new ChildConnector(settings, program.command(), this::offer);
            case McpAddress address -> new HttpConnector(settings, address, this::offer);
        };
        start = new Start(connector, settings.startWait());
    }

    /** Begins to start the server, and returns at once. */
    public static ToolSource start(McpServerSettings settings) {
        return new McpServer(settings);
    }

    static String titleOf(McpServerSettings settings) {
        return "The MCP server \"" + settings.name() + "\"";
    }

    @Override
    public String name() {
        return settings.name();
    }

    @Override
    public boolean isProgram() {
        return settings.location() instanceof Program;
    }

    @Override
    public void prepare() {
        if (catalog == null) {
            startAgain();
        }
    }

    @Override
    public Optional<List<Tool>> tools() throws InterruptedException {
        if (catalog == null) {
            Start latest = latestStart();
            latest.await(latest.turnsWait);
        }
        return Optional.ofNullable(catalog).map(Catalog::tools);
    }

    @Override
    public List<CheckResult> check() throws InterruptedException {
        String subject = "MCP server " + name();
        Start latest = latestStart();
        latest.await(WAIT_IN_CHECK);
        Catalog known = catalog;
        if (known == null) {
            McpFailure failure = Optional.ofNullable(latest.failure)
                    .orElseGet(() -> new McpFailure(
                            Kind.TIMED_OUT, "it did not answer within " + WAIT_IN_CHECK.toSeconds() + " s"));
            return List.of(CheckResult.failed(
                    subject,
                    "It is not available: " + failure.problem() + ".",
                    failure.remedy()
                            .orElse("Check that " + settings.key() + " leads to an MCP server that is working.")));
        }
        List<CheckResult> results = new ArrayList<>();
        results.add(CheckResult.passed(subject, known.summary()));
        known.faults().forEach(fault -> results.add(CheckResult.failed(subject, fault.problem(), fault.remedy())));
        return results;
    }

    @Override
    public void close() {
        connector.close();
    }

    private synchronized Start latestStart() {
        return start;
    }

    /** Nobody waits again for a server that has already kept them waiting in vain. */
    private synchronized void startAgain() {
        McpFailure failure = start.failure;
        if (failure != null) {
            start = new Start(connector, failure.kind() == Kind.TIMED_OUT ? Duration.ZERO : WAIT_AFTER_FAILURE);
        }
    }

    private void offer(Listing listing) {
        Catalog before = catalog;
        Catalog now = Catalog.of(settings, listing, this::call);
        now.faults().stream()
                .filter(fault -> before == null || !before.faults().contains(fault))
                .forEach(fault -> log.warn("{}: {} {}", titleOf(settings), fault.problem(), fault.remedy()));
        catalog = now;
    }

    private ToolResult call(JsonNode tool, Map<String, Object> arguments, Turn turn) throws InterruptedException {
        for (boolean isLastTry = false; ; isLastTry = true) {
            McpConnection connection;
            try {
                connection = connector.connectionForCall();
            } catch (McpFailure failure) {
                return resultOf(failure.as(Kind.NOT_DELIVERED));
            }
            try {
                return connection.call(
                        tool, arguments, new Progress(tool.path("name").asText(), turn));
            } catch (McpFailure failure) {
                if (isLastTry || failure.kind() != Kind.NOT_DELIVERED) {
                    return resultOf(failure);
                }
            }
        }
    }

    private ToolResult resultOf(McpFailure failure) {
        String what = switch (failure.kind()) {
            case NOT_DELIVERED -> " is not available: " + failure.problem() + ". The call was not made.";
            case REFUSED -> " answered with an error: " + failure.problem();
            case TIMED_OUT, LOST ->
                " gave no result: " + failure.problem() + ". The call may have taken effect, in whole or in part.";
        };
        return ToolResult.error(titleOf(settings) + what);
    }

    /** An attempt to get the first connection. Waits count from its beginning, so those for several servers overlap. */
    private static final class Start {
        private final long began = System.nanoTime();
        private final Duration turnsWait;
        private final Thread thread;
        private volatile @Nullable McpFailure failure;

        Start(Connector connector, Duration turnsWait) {
            this.turnsWait = turnsWait;
            thread = Thread.startVirtualThread(() -> {
                try {
                    connector.connection();
                } catch (McpFailure e) {
                    failure = e;
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
        }

        void await(Duration limit) throws InterruptedException {
            thread.join(limit.minusNanos(System.nanoTime() - began));
        }
    }

    /** A notice that reports nothing new is a keep-alive, which must not hide a hung tool from the engine. */
    private static final class Progress implements DoubleConsumer {
        private final String tool;
        private final Turn turn;
        private volatile double furthest;

        Progress(String tool, Turn turn) {
            this.tool = tool;
            this.turn = turn;
        }

        @Override
        public void accept(double amount) {
            if (amount > furthest) {
                furthest = amount;
                turn.progress(tool + " is making progress");
            }
        }
    }
}
