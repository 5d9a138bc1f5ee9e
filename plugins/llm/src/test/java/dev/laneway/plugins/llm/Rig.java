package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.llm.fake.ScriptedModel.Script;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.testkit.FakeConversation;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.LogCapture;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A runtime on a scripted model, for one conversation. After each test, no request was malformed and no stack trace was logged. */
final class Rig implements AfterEachCallback {
    static final String STOPPED = "[This turn was stopped or failed here. I take it up again only if asked.]";
    static final String WITHDRAWN = "[Left out, because the model's provider did not accept it.]";

    final ScriptedModel model = ScriptedModel.start();
    final FakeConversation conversation = new FakeConversation();

    private final Map<String, Object> settings = new HashMap<>(Map.of("model", "scripted", "baseUrl", model.baseUrl()));
    private final LogCapture log = new LogCapture();
    private LlmRuntime runtime;

    /** Changes a setting, which restarts the runtime. */
    Rig set(String path, Object value) {
        settings.put(path, value);
        stop();
        return this;
    }

    /** Has the runtime speak this dialect. */
    Rig use(Protocol protocol) {
        settings.remove("api");
        if (protocol == Protocol.RESPONSES) {
            settings.put("api", "responses");
        }
        return set("provider", protocol.provider());
    }

    /** Has the model answer its next requests by these steps, and all later ones by the last. */
    Rig script(Script... steps) {
        AtomicInteger next = new AtomicInteger();
        model.follow(exchange -> steps[Math.min(next.getAndIncrement(), steps.length - 1)].respond(exchange));
        return this;
    }

    static Script says(String answer) {
        return exchange -> exchange.answer(answer);
    }

    /** A call of the built-in tool, whose result is "Done: " and the task. */
    static ToolCall errand(String task) {
        return ToolCall.of("subagent", "{\"wait\":true,\"task\":\"" + task + "\"}");
    }

    /** Runs a turn against the script, and gives its answer. */
    String ask(String text) throws Exception {
        return start(text).awaitAnswer();
    }

    ModelRequest lastRequest() {
        return model.requests().getLast();
    }

    LlmRuntime runtime() {
        if (runtime == null) {
            runtime = new LlmRuntime(PluginConfigs.of("runtimes.llm", settings));
        }
        return runtime;
    }

    void stop() {
        if (runtime != null) {
            runtime.close();
            runtime = null;
        }
    }

    FakeTurn.Builder turn(String... texts) {
        return FakeTurn.builder(texts).conversation(conversation);
    }

    FakeTurn start(String... texts) {
        return start(turn(texts));
    }

    FakeTurn start(FakeTurn.Builder turn) {
        return turn.build().start(runtime());
    }

    /** Runs a whole turn, and returns its request. */
    ModelRequest chat(String text, String answer) throws Exception {
        FakeTurn turn = start(text);
        ModelRequest request = finish(turn, answer);
        assertThat(turn.sent()).containsExactly(answer);
        return request;
    }

    /** Answers the turn's next request, waits for the turn's end, and returns that request. */
    ModelRequest finish(FakeTurn turn, String answer) throws Exception {
        Exchange exchange = model.next();
        exchange.answer(answer);
        turn.awaitAnswer();
        return exchange.request();
    }

    String log() {
        return log.text();
    }

    static String whatTheSenderGets(FakeTurn turn) throws Exception {
        return turn.awaitResult() instanceof RunResult.Failed(String reason) ? reason : turn.awaitAnswer();
    }

    static String failureOf(FakeTurn turn) throws Exception {
        RunResult result = turn.awaitResult();
        assertThat(result).isInstanceOf(RunResult.Failed.class);
        return ((RunResult.Failed) result).reason();
    }

    static String outageOf(FakeTurn turn) throws Exception {
        return turn.awaitNotNow().reason();
    }

    static void abort(FakeTurn turn) throws InterruptedException {
        turn.abort();
        turn.awaitEnd();
        assertThat(turn.openActivities()).isEmpty();
    }

    static TurnMessage withFiles(String text, Attachment... files) {
        return TurnMessage.builder(UUID.randomUUID().toString(), Sender.of("user"), text)
                .attachments(List.of(files))
                .build();
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        stop();
        model.close();
        log.close();
        assertThat(model.violations()).isEmpty();
        assertThat(log.exceptions()).isEmpty();
    }
}
