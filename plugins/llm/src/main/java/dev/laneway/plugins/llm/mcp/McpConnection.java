package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.config.McpServerSettings;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import dev.laneway.sdk.tool.ToolResult;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The dealings with one process of a server, or one session of a remote one. All conversations share it. */
final class McpConnection {
    private static final Logger log = LoggerFactory.getLogger(McpConnection.class);
    private static final Duration DISCOVERY_TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_ENTRIES = 2000;

    private final String title;
    private final Duration listTimeout;
    private final Transport transport;
    private final Liveness liveness;
    private final Revision revision;
    private final Consumer<Listing> onListing;
    private final ReentrantLock listing = new ReentrantLock();
    private final AtomicBoolean listingIsDue = new AtomicBoolean();
    private volatile boolean retired;

    private McpConnection(McpServerSettings settings, Transport transport, Consumer<Listing> onListing)
            throws McpFailure, InterruptedException {
        title = McpServer.titleOf(settings);
        listTimeout = settings.startTimeout();
        this.transport = transport;
        this.onListing = onListing;
        liveness = new Liveness(title, transport, settings.silenceTimeout());
        revision = agree(transport, liveness, settings.startTimeout());
    }

    /** Shakes hands, and reports the server's tools: now, and whenever they change. */
    static McpConnection open(McpServerSettings settings, Transport transport, Consumer<Listing> onListing)
            throws McpFailure, InterruptedException {
        McpConnection connection = new McpConnection(settings, transport, onListing);
        transport.onToolsChanged(connection::toolsChanged);
        connection.listTools();
        return connection;
    }

    boolean isUsable() {
        return !retired && transport.isOpen();
    }

    /**
     * Makes a call, but only once the server has answered a probe. A server that died, froze or forgot the session
     * while it was idle is thus found out while the call can still be made elsewhere.
     */
    ToolResult call(JsonNode tool, Map<String, Object> arguments, DoubleConsumer onProgress)
            throws McpFailure, InterruptedException {
        boolean probeFailed = false;
        try {
            probeFailed = !passesProbe();
            JsonNode result = liveness.awaitCall(revision.call(tool, arguments, onProgress), revision::probe);
            return ToolResults.read(result, transport::redactOutput);
        } catch (McpFailure failure) {
            // Not every server says that it has lost the session in words that can be recognized.
            if (failure.kind() == Kind.NOT_DELIVERED || (probeFailed && !transport.isLocal())) {
                retired = true;
            }
            throw failure;
        } finally {
            if (retired && !liveness.hasRunningCalls()) {
                transport.end("its session was given up");
            }
        }
    }

    private boolean passesProbe() throws McpFailure, InterruptedException {
        try {
            liveness.awaitProbe(revision.probe());
            return true;
        } catch (McpFailure failure) {
            if (failure.kind() == Kind.NOT_DELIVERED || !transport.isOpen()) {
                throw failure.as(Kind.NOT_DELIVERED);
            }
            return false;
        }
    }

    /**
     * The older handshake comes first. A newer server must refuse it cleanly, while an older one may exit or fall
     * silent if anything comes before it.
     */
    private static Revision agree(Transport transport, Liveness liveness, Duration timeout)
            throws McpFailure, InterruptedException {
        try {
            return liveness.await(SessionRevision.open(transport), McpSchema.METHOD_INITIALIZE, timeout);
        } catch (McpFailure first) {
            if (first.kind() != Kind.REFUSED) {
                throw first;
            }
            try {
                return liveness.await(StatelessRevision.open(transport), StatelessRevision.DISCOVER, DISCOVERY_TIMEOUT);
            } catch (McpFailure second) {
                throw first;
            }
        }
    }

    /** One listing at a time, so that an older one cannot replace a newer one. */
    private void listTools() throws McpFailure, InterruptedException {
        listing.lockInterruptibly();
        try {
            listingIsDue.set(false);
            List<JsonNode> entries = revision.hasTools() ? readPages() : List.of();
            onListing.accept(new Listing(entries, revision::objectionTo, transport::redactOutput));
        } finally {
            listing.unlock();
        }
    }

    private List<JsonNode> readPages() throws McpFailure, InterruptedException {
        List<JsonNode> entries = new ArrayList<>();
        Set<String> cursors = new HashSet<>();
        String cursor = "";
        do {
            if (entries.size() > MAX_ENTRIES || cursors.size() > MAX_ENTRIES) {
                throw new McpFailure(Kind.LOST, "its list of tools goes on past " + MAX_ENTRIES + " entries or pages");
            }
            Map<String, String> params = cursor.isEmpty() ? Map.of() : Map.of("cursor", cursor);
            JsonNode page = liveness.await(
                    revision.request(McpSchema.METHOD_TOOLS_LIST, params), McpSchema.METHOD_TOOLS_LIST, listTimeout);
            page.path("tools").forEach(entries::add);
            cursor = page.path("nextCursor").asText("");
        } while (!cursor.isEmpty() && cursors.add(cursor));
        return entries;
    }

    /** Any number of notices during one listing cause one more. */
    private void toolsChanged() {
        if (listingIsDue.compareAndSet(false, true)) {
            Thread.startVirtualThread(() -> {
                try {
                    listTools();
                } catch (McpFailure | InterruptedException e) {
                    if (transport.isOpen()) {
                        log.warn("{} did not list its changed tools: {}", title, e.getMessage());
                    }
                }
            });
        }
    }
}
