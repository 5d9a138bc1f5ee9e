package dev.laneway.plugins.imessage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.jsonrpc.JsonRpcException;
import dev.laneway.markdown.StyledText;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Sends, one at a time as imsg does. A send can take longer than the engine waits. Nothing is queued behind such a one,
 * and the engine's next try of it gets its result and sends nothing.
 */
final class MessageWriter {
    private static final Duration SEND_LIMIT = Duration.ofMinutes(3);
    private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(15);
    private static final int BUSY = -32000;
    private static final int NO_DATABASE = -32002;
    private static final int BLOCKED = -32004;

    private final JsonRpcChild child;
    private final boolean hasBridge;
    private final Deliveries deliveries;
    private final Duration patience;
    private final Semaphore turn = new Semaphore(1, true);

    /** By idempotency key, the sends whose result the engine has not heard. */
    private final Map<String, CompletableFuture<SendResult>> unheard = new ConcurrentHashMap<>();

    MessageWriter(JsonRpcChild child, boolean hasBridge, Deliveries deliveries, Duration patience) {
        this.child = child;
        this.hasBridge = hasBridge;
        this.deliveries = deliveries;
        this.patience = patience;
    }

    SendResult send(OutboundMessage message) throws InterruptedException {
        Map<String, Object> parameters = addressed(message.route());
        parameters.put("text", StyledText.of(message.text()).text());
        if (hasBridge && message.isQuoting()) {
            parameters.put("reply_to", message.inReplyTo().orElseThrow());
        }
        return deliver(message.route(), message.idempotencyKey(), () -> child.request("send", parameters, SEND_LIMIT));
    }

    SendResult sendFile(OutboundFile file) throws InterruptedException {
        return deliver(file.route(), file.idempotencyKey(), () -> {
            // imsg takes no path with a link in it, and a Mac's directory for temporary files has one.
            Path directory = Files.createTempDirectory("laneway-imessage").toRealPath();
            Path copy = directory.resolve(file.safeName().replaceFirst("^\\.", "_"));
            Runnable remove = () ->
                    Stream.of(copy, directory).forEach(path -> path.toFile().delete());
            try (InputStream content = file.file().open()) {
                Files.copy(content, copy);
            } catch (IOException e) {
                remove.run();
                throw e;
            }
            Map<String, Object> parameters = addressed(file.route());
            parameters.put("file", copy.toString());
            CompletableFuture<JsonNode> answer = child.request("send", parameters, SEND_LIMIT);
            return answer.whenComplete((result, failure) -> remove.run());
        });
    }

    /** Without the bridge the call would fail, or bring Messages to the front. */
    void typing(Route route) throws IOException, InterruptedException {
        if (hasBridge && turn.availablePermits() > 0) {
            child.call("typing", addressed(route), SEND_LIMIT);
        }
    }

    /** A route that configuration names may have a person's number or address in place of a chat. */
    private static Map<String, Object> addressed(Route route) {
        return new HashMap<>(
                route.chat().contains(";")
                        ? Map.of("chat_guid", route.chat())
                        : Map.of("to", route.chat(), "service", "imessage"));
    }

    private SendResult deliver(Route route, String key, Request request) throws InterruptedException {
        boolean isAnotherTry = unheard.containsKey(key);
        if (!isAnotherTry) {
            if (child.isLost() || !turn.tryAcquire(WAIT_FOR_TURN.toMillis(), TimeUnit.MILLISECONDS)) {
                return later(child.isLost() ? "imsg is gone" : "Messages is still busy with an earlier send");
            }
            CompletableFuture<JsonNode> answer;
            try {
                answer = request.begin();
            } catch (IOException | RuntimeException e) {
                turn.release();
                return new SendResult.Refused("The file could not be copied for Messages: " + e.getMessage());
            }
            unheard.put(key, answer.handle((sent, failure) -> {
                try {
                    return failure == null ? sent(sent, route, key) : failed(failure);
                } finally {
                    turn.release();
                }
            }));
        }
        try {
            SendResult result = requireNonNull(unheard.get(key)).get(patience.toMillis(), TimeUnit.MILLISECONDS);
            unheard.remove(key);
            return result;
        } catch (TimeoutException | ExecutionException e) {
            String detail = "Messages has not finished the send yet";
            return isAnotherTry ? later(detail) : new SendResult.Unknown(detail);
        }
    }

    private SendResult sent(JsonNode answer, Route route, String key) {
        String guid = answer.path("guid").asString("");
        if (!answer.path("ok").asBoolean(false)) {
            return new SendResult.Unknown("imsg did not confirm the send");
        }
        if (!guid.isEmpty()) {
            deliveries.watch(guid, route, key);
        }
        return new SendResult.Sent(guid);
    }

    private SendResult failed(Throwable failure) {
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        if (!(cause instanceof JsonRpcException error)) {
            return new SendResult.Unknown(String.valueOf(cause.getMessage()));
        }
        String detail = ("imsg: " + error.getMessage() + " "
                        + error.data().path("detail").asString(""))
                .strip();
        String disposition = error.data().path("disposition").asString("");
        if (error.code() == BLOCKED || disposition.equals("still_in_flight")) {
            child.abandon("it takes no more sends after one whose fate is unknown");
        }
        return switch (error.code()) {
            case BUSY, NO_DATABASE, BLOCKED -> later(detail);
            case JsonRpcException.INVALID_PARAMS -> new SendResult.Refused(detail);
            default -> disposition.equals("not_started") ? later(detail) : new SendResult.Unknown(detail);
        };
    }

    private static SendResult later(String detail) {
        return new SendResult.RetryAfter(Duration.ZERO, detail);
    }

    private interface Request {
        CompletableFuture<JsonNode> begin() throws IOException;
    }
}
