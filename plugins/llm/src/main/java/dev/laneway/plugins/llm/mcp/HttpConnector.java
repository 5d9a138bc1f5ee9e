package dev.laneway.plugins.llm.mcp;

import dev.laneway.plugins.llm.config.McpAddress;
import dev.laneway.plugins.llm.config.McpServerSettings;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects to a server that runs elsewhere. Each attempt has sockets of its own, so it inherits no dead one. */
final class HttpConnector implements Connector {
    private static final Logger log = LoggerFactory.getLogger(HttpConnector.class);
    private static final String SHUTTING_DOWN = "the gateway is shutting down";

    private final McpServerSettings settings;
    private final McpAddress address;
    private final Consumer<Listing> onListing;
    private @Nullable Attempt current;
    private volatile boolean closed;
    private volatile String lastProblem = "";

    HttpConnector(McpServerSettings settings, McpAddress address, Consumer<Listing> onListing) {
        this.settings = settings;
        this.address = address;
        this.onListing = onListing;
    }

    @Override
    public McpConnection connection() throws McpFailure, InterruptedException {
        try {
            return usableAttempt().connection().get();
        } catch (ExecutionException e) {
            throw failureOf(e);
        }
    }

    /** A remote server has no start to wait for, and the new connection may well lead to the same frozen one. */
    @Override
    public McpConnection connectionForCall() throws McpFailure, InterruptedException {
        Duration timeout = Liveness.idleTimeout(settings.silenceTimeout());
        try {
            return usableAttempt().connection().get(timeout.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw failureOf(e);
        } catch (TimeoutException e) {
            throw new McpFailure(Kind.TIMED_OUT, "it did not answer within " + timeout.toSeconds() + " s");
        }
    }

    @Override
    public void close() {
        Attempt last;
        synchronized (this) {
            closed = true;
            last = current;
        }
        if (last != null) {
            last.transport().end(SHUTTING_DOWN);
            last.transport().awaitRelease();
        }
    }

    private synchronized Attempt usableAttempt() throws McpFailure {
        if (closed) {
            throw new McpFailure(Kind.NOT_DELIVERED, SHUTTING_DOWN);
        }
        if (current == null || current.isOver()) {
            Attempt attempt = new Attempt(
                    new HttpTransport(new HttpEndpoint(address, settings.key())), new CompletableFuture<>());
            Thread.startVirtualThread(() -> connect(attempt));
            current = attempt;
        }
        return current;
    }

    private void connect(Attempt attempt) {
        try {
            attempt.connection().complete(McpConnection.open(settings, attempt.transport(), onListing));
            lastProblem = "";
        } catch (McpFailure | InterruptedException | RuntimeException e) {
            McpFailure failure = e instanceof McpFailure known
                    ? known
                    : new McpFailure(Kind.LOST, attempt.transport().redactError(e.toString()));
            // Every turn tries again, and the same line each time would flood the log.
            if (!closed && !failure.problem().equals(lastProblem)) {
                log.warn(
                        "{} is not available: {}. {}",
                        McpServer.titleOf(settings),
                        failure.problem(),
                        failure.remedy().orElse(""));
            }
            lastProblem = failure.problem();
            attempt.transport().end(failure.problem());
            attempt.connection().completeExceptionally(failure);
        }
    }

    private static McpFailure failureOf(ExecutionException e) {
        return e.getCause() instanceof McpFailure failure ? failure : new McpFailure(Kind.LOST, "it failed");
    }

    private record Attempt(HttpTransport transport, CompletableFuture<McpConnection> connection) {
        boolean isOver() {
            return connection.isDone()
                    && (connection.isCompletedExceptionally()
                            || !connection.resultNow().isUsable());
        }
    }
}
