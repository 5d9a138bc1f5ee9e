package dev.laneway.jsonrpc;

import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.process.LineProtocol;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A child process that serves JSON-RPC 2.0, one message on each line. A child that leaves a request unanswered is ended,
 * since only a fresh one is in a known state. A channel gets a fresh one by reporting the loss as
 * {@link Health.Disconnected}, and closing this in its {@code stop}. Any thread may call these methods.
 */
public final class JsonRpcChild implements AutoCloseable {
    /** Room for the largest attachment in Base64. */
    private static final int MAX_LINE_MEBIBYTES = 32;

    private static final Duration LAST_LINES = Duration.ofSeconds(5);
    private static final JsonMapper JSON = new JsonMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_LINE_MEBIBYTES << 20)
                    // A line of tiny values would become a tree of many times its size.
                    .maxTokenCount(1_000_000)
                    .build())
            .build());

    private final String name;
    private final ChildProcess child;
    private final BiConsumer<String, JsonNode> notifications;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<JsonNode>> unanswered = new ConcurrentHashMap<>();
    private final CompletableFuture<String> loss = new CompletableFuture<>();
    private final CompletableFuture<Boolean> allRead = new CompletableFuture<>();

    private JsonRpcChild(String name, ChildProcess child, BiConsumer<String, JsonNode> notifications) {
        this.name = name;
        this.child = child;
        this.notifications = notifications;
    }

    /**
     * Starts the program.
     *
     * @param name names the child in messages
     * @param notifications takes the method and the parameters of each, in order, on the reading thread. It must not block.
     */
    public static JsonRpcChild start(String name, ChildCommand command, BiConsumer<String, JsonNode> notifications)
            throws IOException {
        JsonRpcChild rpc = new JsonRpcChild(name, command.start(), notifications);
        LineProtocol lines = new LineProtocol(name, rpc.child, MAX_LINE_MEBIBYTES);
        lines.onLoss(ended -> {
            rpc.abandon(String.valueOf(ended.getMessage()));
            rpc.allRead.complete(true);
        });
        lines.read(rpc::receive);
        return rpc;
    }

    /**
     * Sends a request, and never blocks. The result fails with a {@link JsonRpcException} if that is the answer. Any other
     * failure means that the child is lost, and leaves open whether it carried the request out.
     *
     * @param limit after which the child is given up, whether or not anybody still waits
     */
    public CompletableFuture<JsonNode> request(String method, Map<String, ?> parameters, Duration limit) {
        long id = ids.incrementAndGet();
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        unanswered.put(id, answer);
        if (loss.isDone()) {
            failUnanswered();
        } else {
            child.sendLine(JSON.writeValueAsString(
                    Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", parameters)));
        }
        var unused = answer.copy()
                .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((result, failure) -> {
                    if (failure instanceof TimeoutException) {
                        abandon("it stopped answering");
                    }
                });
        return answer;
    }

    /** As {@link #request}, and waits for the result. */
    public JsonNode call(String method, Map<String, ?> parameters, Duration limit)
            throws IOException, InterruptedException {
        return LineProtocol.await(request(method, parameters, limit));
    }

    /**
     * Ends the child, and never blocks. The first reason given stands.
     *
     * @param reason a clause, such as "it stopped answering"
     */
    public void abandon(String reason) {
        child.end();
        loss.complete(name + " is gone: " + reason + ".");
        failUnanswered();
    }

    public boolean isLost() {
        return loss.isDone();
    }

    /** Once the child is lost and has ended, tells the action why, with its last words. The action must not block. */
    public void onLoss(Consumer<String> action) {
        var unused = loss.thenAcceptBoth(
                child.onExit(), (reason, status) -> action.accept((reason + " " + errorTail()).strip()));
    }

    /** As {@link ChildProcess#errorTail()}. */
    public String errorTail() {
        return child.errorTail();
    }

    /** Ends the child. Returns once its tree is gone, and every notification that it wrote has been handed over. */
    @Override
    public void close() {
        child.close();
        allRead.copy()
                .completeOnTimeout(false, LAST_LINES.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private void failUnanswered() {
        unanswered.values().removeIf(answer -> {
            answer.completeExceptionally(new IOException(loss.join()));
            return true;
        });
    }

    private boolean receive(String line) {
        JsonNode message;
        try {
            message = JSON.readTree(line);
        } catch (JacksonException notJson) {
            return false;
        }
        if (message.has("method")) {
            notifications.accept(message.path("method").asString(""), message.path("params"));
            return true;
        }
        CompletableFuture<JsonNode> answer =
                unanswered.remove(message.path("id").asLong(0));
        if (answer != null && message.hasNonNull("error")) {
            JsonNode error = message.path("error");
            String said = child.redact(error.path("message").asString("an error"));
            answer.completeExceptionally(new JsonRpcException(error.path("code").asInt(0), said, error.path("data")));
        } else if (answer != null) {
            answer.complete(message.path("result"));
        }
        return message.has("jsonrpc");
    }
}
