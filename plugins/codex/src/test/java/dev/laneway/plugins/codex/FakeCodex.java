package dev.laneway.plugins.codex;

import com.typesafe.config.Config;
import dev.laneway.plugins.fixture.FakeProgram;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An app-server that repeats its input. The prompt {@code manual} leaves the turn to the test, and {@code await steer}
 * keeps it open for one steer. Threads outlast the child, as they do on disk.
 */
final class FakeCodex extends FakeProgram {
    private static final int INVALID_REQUEST = -32600;

    private final Map<String, List<String>> recordedClientIds = new ConcurrentHashMap<>();
    private final Map<String, LiveTurn> turns = new ConcurrentHashMap<>();

    FakeCodex() throws IOException {
        Stream.of("initialize", "account/read", "thread/unsubscribe", "thread/backgroundTerminals/clean")
                .forEach(method -> on(method, request -> request.answer(Map.of())));
        on("thread/start", request -> opened(request, UUID.randomUUID().toString()));
        on("thread/resume", this::resume);
        on("thread/items/list", this::listOneItem);
        on("turn/start", this::start);
        on("turn/steer", this::steer);
        on("turn/interrupt", request -> {
            request.answer(Map.of());
            turns.get(request.parameter("threadId")).end("interrupted");
        });
    }

    CodexRuntime runtime(Path state, UnaryOperator<Timing> timing) {
        Config config = PluginConfigs.of("runtimes.codex", config());
        return new CodexRuntime(CodexSettings.from(config, state), timing.apply(Timing.from(config)));
    }

    /** Waits for the {@code turn/start} with this number, counted from 1. */
    LiveTurn awaitTurn(int number) {
        return turns.get(awaitMessage("turn/start", number).parameter("threadId"));
    }

    void forgetThreads() {
        recordedClientIds.clear();
    }

    static List<String> texts(Message request) {
        return request.parameters()
                .path("input")
                .valueStream()
                .map(part -> part.path("text").asString(""))
                .toList();
    }

    /** Answers a {@code turn/start}, and reports the turn as started. */
    LiveTurn begin(Message request) {
        LiveTurn turn = new LiveTurn(request);
        turns.put(turn.threadId, turn);
        request.answer(Map.of("turn", Map.of("id", turn.id)));
        request.send(Map.of(
                "method", "turn/started", "params", Map.of("threadId", turn.threadId, "turn", Map.of("id", turn.id))));
        return turn;
    }

    private void start(Message request) {
        LiveTurn turn = begin(request);
        turn.echo(request);
        if (!List.of("manual", "await steer").contains(texts(request).getFirst())) {
            turn.repeatAndEnd(request);
        }
    }

    private void steer(Message request) {
        LiveTurn turn = turns.get(request.parameter("threadId"));
        if (turn.ended || !turn.id.equals(request.parameter("expectedTurnId"))) {
            request.refuse(INVALID_REQUEST, "no active turn to steer");
            return;
        }
        request.answer(Map.of("turnId", turn.id));
        if (texts(turn.opening).contains("await steer")) {
            turn.echo(request);
            turn.repeatAndEnd(request);
        }
    }

    private void resume(Message request) {
        String threadId = request.parameter("threadId");
        if (recordedClientIds.containsKey(threadId)) {
            opened(request, threadId);
        } else {
            request.refuse(INVALID_REQUEST, "no rollout found for thread id " + threadId);
        }
    }

    private void listOneItem(Message request) {
        List<String> newestFirst = recordedClientIds.get(request.parameter("threadId"));
        if (newestFirst == null) {
            request.refuse(INVALID_REQUEST, "thread is not materialized yet");
            return;
        }
        int index = request.parameters().path("cursor").asInt(0);
        Map<String, Object> page =
                new HashMap<>(Map.of("data", List.of(Map.of("item", Map.of("clientId", newestFirst.get(index))))));
        page.put("nextCursor", index + 1 < newestFirst.size() ? Integer.toString(index + 1) : null);
        request.answer(page);
    }

    private static void opened(Message request, String threadId) {
        request.answer(Map.of(
                "thread", Map.of("id", threadId),
                "model", "fake",
                "approvalPolicy", request.parameter("approvalPolicy"),
                "activePermissionProfile", Map.of("id", request.parameter("permissions"))));
    }

    /** A turn, as the server sees it. */
    final class LiveTurn {
        final Message opening;
        private final String id = UUID.randomUUID().toString();
        private final String threadId;
        private volatile boolean ended;

        private LiveTurn(Message opening) {
            this.opening = opening;
            threadId = opening.parameter("threadId");
        }

        /** Adds the request's input to the history, and tells nobody. */
        void store(Message request) {
            recordedClientIds
                    .computeIfAbsent(threadId, key -> new CopyOnWriteArrayList<>())
                    .addFirst(request.parameter("clientUserMessageId"));
        }

        void echo(Message request) {
            store(request);
            Map<String, ?> item = Map.of("type", "userMessage", "clientId", request.parameter("clientUserMessageId"));
            tell("item/started", Map.of("item", item));
            tell("item/completed", Map.of("item", item));
        }

        void preview(String text) {
            tell("item/started", Map.of("item", Map.of("type", "agentMessage")));
            tell("item/agentMessage/delta", Map.of("delta", text));
        }

        void say(String text) {
            preview(text);
            tell("item/completed", Map.of("item", Map.of("type", "agentMessage", "text", text)));
        }

        void command(String method) {
            tell(method, Map.of("item", Map.of("type", "commandExecution", "id", "command")));
        }

        /** The address may name another thread or turn than this one. */
        void callTool(int requestId, String tool, Map<String, ?> arguments, Map<String, String> address) {
            Map<String, Object> call = new HashMap<>(
                    Map.of("threadId", threadId, "turnId", id, "callId", "c", "tool", tool, "arguments", arguments));
            call.putAll(address);
            opening.send(Map.of("id", requestId, "method", "item/tool/call", "params", call));
        }

        void end(String status) {
            end(status, Map.of());
        }

        void end(String status, Map<String, ?> error) {
            ended = true;
            tell("turn/completed", Map.of("turn", Map.of("id", id, "status", status, "error", error)));
        }

        void tell(String method, Map<String, ?> parameters) {
            Map<String, Object> addressed = new HashMap<>(Map.of("threadId", threadId, "turnId", id));
            addressed.putAll(parameters);
            opening.send(Map.of("method", method, "params", addressed));
        }

        private void repeatAndEnd(Message request) {
            say(String.join("|", texts(request)));
            end("completed");
        }
    }
}
