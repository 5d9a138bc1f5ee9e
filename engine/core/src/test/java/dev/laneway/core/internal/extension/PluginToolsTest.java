package dev.laneway.core.internal.extension;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.Kind;
import dev.laneway.core.config.Secrets;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.plugin.PluginHost;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PluginToolsTest {
    private static final Caller ANA =
            new Caller(Sender.of("ana"), Route.of("chat", "ana"), "s", false, false, Map.of());

    private final VirtualTime time = new VirtualTime();
    private final Semaphore answers = new Semaphore(0);
    private final Semaphore never = new Semaphore(0);
    private final CompletableFuture<Object> result = new CompletableFuture<>();
    private PluginHost host;

    interface Body {
        ToolResult call(ToolCall call) throws Exception;
    }

    private record Scripted(String description, Body body) implements Tool {
        @Override
        public ToolResult call(ToolCall call) throws Exception {
            return body.call(call);
        }
    }

    @AfterEach
    void close() {
        host.close();
    }

    private OfferedTool offer(Body body) {
        host = PluginHost.builder()
                .give(Kind.TOOL, "look", new Scripted("Looks.", body))
                .load(ConfigFactory.empty());
        Turn onlyAsks = Reflection.newProxy(Turn.class, (turn, method, arguments) -> {
            assertThat(method.getName()).isEqualTo("ask");
            answers.acquire();
            return new Decision.Approved(ANA.sender());
        });
        ToolPolicies allowAll = new ToolPolicies(Section.root(ConfigFactory.empty()));
        return new PluginTools(host, time, time, new Masking(new Secrets()), () -> allowAll)
                .offered(onlyAsks, "main", () -> ANA, () -> true)
                .getFirst();
    }

    @CanIgnoreReturnValue
    private Thread begin(OfferedTool tool) {
        Thread run = time.startVirtual("run", () -> {
            try {
                result.complete(tool.call("{}"));
            } catch (InterruptedException aborted) {
                result.complete(aborted);
            }
        });
        time.settle();
        return run;
    }

    private ToolResult block() throws InterruptedException {
        never.acquire();
        return ToolResult.of("woken");
    }

    @Test
    void aToolIsToldWhoCallsAndWithWhat() throws InterruptedException {
        OfferedTool tool = offer(call -> ToolResult.of(call.caller().sender().id() + call.arguments()));
        assertThat(List.of(tool.name(), tool.description())).containsExactly("look", "Looks.");
        assertThat(tool.call("{\"a\":[1,{\"b\":null,\"c\":true}],\"d\":null}"))
                .isEqualTo(ToolResult.of("ana{a=[1, {c=true}]}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "null", "{a:1}", "{} {}"})
    void whatIsNoJsonObjectNeverReachesIt(String arguments) throws InterruptedException {
        assertThat(offer(call -> ToolResult.of("called")).call(arguments))
                .matches(it -> it.isError() && it.text().startsWith("The arguments are no JSON object: "));
    }

    static Stream<Body> failures() {
        return Stream.of(
                call -> {
                    throw new NoClassDefFoundError("a secret");
                },
                call -> null,
                call -> ToolResult.of("made", Attachment.of("a.png", "image/png", () -> {
                    throw new IOException("a secret");
                })));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void theModelLearnsOnlyThatItFailed(Body body) throws InterruptedException {
        assertThat(offer(body).call("{}")).isEqualTo(ToolResult.error("The tool look failed."));
    }

    @Test
    void theWaitForAnAnswerDoesNotCountTowardsTheLimit() {
        Semaphore first = new Semaphore(0);
        begin(offer(call -> {
            first.acquire();
            assertThat(call.ask(Question.approval("May I?", ""))).isInstanceOf(Decision.Approved.class);
            return block();
        }));
        time.advance(Duration.ofMinutes(2));
        first.release();
        time.advance(Duration.ofMinutes(50));
        answers.release();
        time.advance(Tool.TIME_LIMIT.minusMinutes(2).minusMillis(1));
        assertThat(result).isNotDone();
        time.advance(Duration.ofMillis(1));
        assertThat(result).isCompletedWithValue(ToolResult.error("The tool look failed."));
        assertThat(never.hasQueuedThreads()).isFalse();
    }

    @Test
    void anAbortInterruptsTheTool() {
        Thread run = begin(offer(call -> block()));
        assertThat(never.hasQueuedThreads()).isTrue();
        run.interrupt();
        time.settle();
        assertThat(result.join()).isInstanceOf(InterruptedException.class);
        assertThat(never.hasQueuedThreads()).isFalse();
    }

    @Test
    void oneThatHasGoneSinceItWasOfferedIsAnError() throws InterruptedException {
        OfferedTool tool = offer(call -> ToolResult.of("called"));
        host.close();
        assertThat(tool.call("{}")).isEqualTo(ToolResult.error("The tool look is no longer available."));
    }
}
