package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import dev.laneway.sdk.channel.Backoff;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestHeaders;
import io.modelcontextprotocol.modern.client.transport.McpTransportRequest;
import io.modelcontextprotocol.spec.HttpHeaders;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Messages over Streamable HTTP, with at most one session. Each request has a virtual thread and a POST of its own. */
final class HttpTransport extends Transport {
    private static final Duration NOTICE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration SESSION_END_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final Pattern NO_SESSION = Pattern.compile("(?i)session|not initiali[sz]ed");

    private final HttpEndpoint endpoint;
    private final Thread listener = Thread.ofVirtual().unstarted(this::keepListening);
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    /** Each answer to a server's own request takes a connection, so a flood of them is dropped. */
    private final Semaphore notices = new Semaphore(64);

    private volatile @Nullable String session;
    private volatile @Nullable String version;

    HttpTransport(HttpEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public boolean mirrorsToolParams() {
        return true;
    }

    @Override
    void transmit(McpTransportRequest request, CompletableFuture<Outcome> outcome) {
        Thread thread = Thread.startVirtualThread(() -> {
            try {
                converse(request, outcome);
            } catch (IOException | RuntimeException e) {
                fail(request.message().id(), endpoint.failureOf(e));
            } catch (InterruptedException over) {
                // Only the request's end interrupts this thread.
            }
        });
        var unused = outcome.thenAccept(how -> {
            // A stream that may end by itself leaves its connection for the next request.
            CompletableFuture.delayedExecutor(how == Outcome.ANSWERED ? 1 : 0, TimeUnit.SECONDS, Runnable::run)
                    .execute(thread::interrupt);
            // Since 2026-07-28, hanging up is the cancellation.
            if (how != Outcome.ANSWERED && version != null && isOpen()) {
                cancelOnServer(request);
            }
        });
    }

    @Override
    CompletableFuture<?> send(JSONRPCMessage message) {
        CompletableFuture<Boolean> sent = new CompletableFuture<>();
        if (!notices.tryAcquire()) {
            return CompletableFuture.completedFuture(false);
        }
        Thread.startVirtualThread(() -> {
            sent.complete(deliver(post(message).timeout(NOTICE_TIMEOUT)));
            notices.release();
        });
        return sent;
    }

    @Override
    void agreeOn(String agreed) {
        version = agreed;
    }

    @Override
    void listen() {
        listener.start();
    }

    @Override
    void release() {
        listener.interrupt();
        Thread.startVirtualThread(() -> {
            if (session != null) {
                deliver(inSession().DELETE().timeout(SESSION_END_TIMEOUT));
            }
            endpoint.close();
            released.complete(true);
        });
    }

    /** Waits, briefly, until the server has been told that the session is over. */
    void awaitRelease() {
        released.join();
    }

    @Override
    boolean isStopped() {
        return false;
    }

    @Override
    boolean isLocal() {
        return false;
    }

    @Override
    String redactError(String text) {
        return endpoint.secrets().hideInError(text);
    }

    @Override
    String redactOutput(String text) {
        return endpoint.secrets().hideInOutput(text);
    }

    private void converse(McpTransportRequest request, CompletableFuture<Outcome> outcome)
            throws IOException, InterruptedException {
        HttpRequest.Builder post = post(request.message());
        if (request.protocolVersion().equals(StatelessRevision.VERSION)) {
            McpHttpRequestHeaders.forRequest(request).forEach(post::setHeader);
        }
        EventStream events = new EventStream(this::heard, data -> received(Messages.read(data)));
        try (HttpAnswer answer = endpoint.send(post)) {
            if (!answer.isSuccess()) {
                refused(request, answer);
                return;
            }
            heard();
            if (request.method().equals(McpSchema.METHOD_INITIALIZE)) {
                session = answer.header(HttpHeaders.MCP_SESSION_ID).orElse(null);
            }
            if (answer.isEventStream()) {
                events.read(answer);
            } else {
                received(Messages.read(answer.text()));
                if (!outcome.isDone()) {
                    throw endpoint.notMcp();
                }
            }
        }
        // The older revisions let a server hang up and give the rest later. This asks for it, and repeats nothing.
        while (!outcome.isDone()) {
            if (version == null || events.lastId().isEmpty() || !resume(events)) {
                throw new McpFailure(Kind.LOST, "the connection ended before it answered");
            }
        }
    }

    private void refused(McpTransportRequest request, HttpAnswer answer) throws IOException {
        int status = answer.status();
        String body = answer.text();
        JsonNode error = Messages.read(body).path("error");
        boolean isCall = request.method().equals(McpSchema.METHOD_TOOLS_CALL);
        // 404 is the protocol's word for a lost session. Many servers say 400, which can also follow a call that ran.
        boolean sessionIsLost = session != null
                && error.path("code").asInt() != ErrorCodes.METHOD_NOT_FOUND
                && (status == 404
                        || (status == 400
                                && (!isCall || NO_SESSION.matcher(body).find())));
        if (sessionIsLost) {
            throw new McpFailure(Kind.NOT_DELIVERED, "it no longer knows the session (HTTP " + status + ")");
        }
        if (status < 500) {
            heard();
        }
        if (isCall && status == 400 && error.has("code")) {
            respond(request.message().id(), Messages.read(body));
        } else {
            throw endpoint.refusal(status, error.path("message").asText(error.asText(body)));
        }
    }

    private boolean resume(EventStream events) throws InterruptedException {
        Thread.sleep(events.pause());
        try (HttpAnswer answer = endpoint.send(get(events))) {
            if (!answer.isEventStream()) {
                return false;
            }
            events.read(answer);
            return true;
        } catch (IOException e) {
            // Whatever the kind of this failure, the request itself was delivered.
            return false;
        }
    }

    /** Ends when the server offers no such stream, or has lost the session; the next call deals with that. */
    private void keepListening() {
        Backoff backoff = new Backoff(Duration.ofSeconds(1), LONGEST_PAUSE);
        try {
            while (isOpen()) {
                EventStream events = new EventStream(this::heard, data -> received(Messages.read(data)));
                try (HttpAnswer answer = endpoint.send(get(events))) {
                    if (answer.isEventStream()) {
                        events.read(answer);
                    } else if (answer.status() < 500) {
                        return;
                    }
                } catch (IOException unreachable) {
                    // Tried again after the pause.
                }
                backoff.pause();
            }
        } catch (InterruptedException ended) {
            // Only the transport's end interrupts this thread.
        }
    }

    /** A failure needs no handling here, because the next request meets it too. */
    private boolean deliver(HttpRequest.Builder request) {
        try (HttpAnswer answer = endpoint.send(request)) {
            return answer.isSuccess();
        } catch (IOException | InterruptedException e) {
            return false;
        }
    }

    private HttpRequest.Builder post(JSONRPCMessage message) {
        return inSession()
                .header("Accept", "application/json, text/event-stream")
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(Messages.write(message)));
    }

    private HttpRequest.Builder get(EventStream events) {
        HttpRequest.Builder request = inSession().header("Accept", "text/event-stream");
        events.lastId().ifPresent(id -> request.header(HttpHeaders.LAST_EVENT_ID, id));
        return request;
    }

    private HttpRequest.Builder inSession() {
        HttpRequest.Builder request = endpoint.request();
        if (session != null) {
            request.header(HttpHeaders.MCP_SESSION_ID, session);
        }
        if (version != null) {
            request.header(HttpHeaders.PROTOCOL_VERSION, version);
        }
        return request;
    }
}
