package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.fuzz.Mutator;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever a provider answers, the turn ends in words, and what is kept of it breaks no later turn. */
class StreamFuzzTest {
    private static final Map<Protocol, String> STREAMS = Map.of(
            Protocol.OPENAI, """
            {"choices":[{"index":0,"delta":{"reasoning_content":"hm","reasoning_details":[{"type":"reasoning.text","index":0,"text":"hm"}]}}]}
            {"choices":[{"delta":{"content":[{"type":"text","text":"<think>a</think>Hi `b`"}]}}]}
            {"choices":[{"delta":{"tool_calls":[{"index":0,"id":"call_1","function":{"name":"subagent","arguments":"ARGUMENTS"},"extra_content":{"a":1}}]}}]}
            {"choices":[{"delta":{},"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":9,"completion_tokens":3,"total_tokens":12}}""",
            Protocol.RESPONSES, """
            {"type":"response.output_item.added","item":{"type":"function_call","call_id":"call_1","name":"subagent"}}
            {"type":"response.output_text.delta","delta":"<think>a</think>Hi"}
            {"type":"response.output_item.done","item":{"type":"message","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"Hi"}]}}
            {"type":"response.output_item.done","item":{"type":"function_call","call_id":"call_1","name":"subagent","arguments":"ARGUMENTS"}}
            {"type":"response.completed","response":{"status":"completed","output":[],"usage":{"input_tokens":9,"output_tokens":3}}}""",
            Protocol.ANTHROPIC, """
            {"type":"message_start","message":{"usage":{"input_tokens":9,"cache_read_input_tokens":1}}}
            {"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"hm","signature":"sealed"}}
            {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"Hi"}}
            {"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"call_1","name":"subagent","input":{}}}
            {"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"ARGUMENTS"}}
            {"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":3}}""",
            Protocol.OLLAMA, """
            {"message":{"role":"assistant","thinking":"hm","content":"<think>a</think>Hi"},"done":false}
            {"message":{"tool_calls":[{"id":"call_1","function":{"name":"subagent","arguments":{"task":"a","wait":true}}}]},"done":false}
            {"message":{},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":3}""");

    private static final String ERROR = """
            {"error":{"code":400,"type":"invalid_request_error","message":"Bad value","param":"a","input":{"b":1}}}""";

    @AutoClose
    private final ScriptedModel model = ScriptedModel.start();

    @ParameterizedTest
    @EnumSource(Protocol.class)
    void aTurnEndsAndTheNextIsAnswered(Protocol protocol) throws Exception {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "provider", protocol.provider(), "model", "scripted", "baseUrl", model.baseUrl(), "maxRetries", 0));
        if (protocol == Protocol.RESPONSES) {
            settings.put("api", "responses");
        }
        try (LlmRuntime runtime = new LlmRuntime(PluginConfigs.of("runtimes.llm", settings))) {
            assertThat(Fuzz.run(30, mutator -> response(protocol, mutator), response -> outcomeOf(runtime, response)))
                    .containsExactly("answered", "failed");
        }
    }

    private static Response response(Protocol protocol, Mutator mutator) {
        if (mutator.oneIn(6)) {
            return new Response(mutator.pick(List.of(200, 400, 404, 429, 500)), mutator.jsonOrWorse(ERROR));
        }
        List<String> events = STREAMS.get(protocol)
                .replace("ARGUMENTS", "{\\\"task\\\":\\\"a\\\",\\\"wait\\\":true}")
                .lines()
                .toList();
        String damaged = mutator.pick(events);
        String stream = events.stream()
                .map(event -> event.equals(damaged) ? mutator.jsonOrWorse(event) : event)
                .map(event -> protocol == Protocol.OLLAMA ? event + "\n" : "data: " + event + "\n\n")
                .collect(Collectors.joining());
        return new Response(200, mutator.oneIn(8) ? mutator.text(stream) : stream);
    }

    private String outcomeOf(LlmRuntime runtime, Response response) throws Exception {
        AtomicBoolean isFirst = new AtomicBoolean(true);
        model.follow(exchange -> {
            if (isFirst.getAndSet(false)) {
                exchange.respond(response.status(), "text/event-stream", response.body());
            } else {
                exchange.answer("Fine.");
            }
        });
        FakeTurn turn = FakeTurn.of("hello").start(runtime);
        boolean hasFailed;
        try {
            hasFailed = turn.awaitResult() instanceof RunResult.Failed;
        } catch (NotNowException outage) {
            hasFailed = true;
        }
        FakeTurn next = FakeTurn.builder("next")
                .conversation(turn.conversation())
                .build()
                .start(runtime);
        assertThat(next.awaitAnswer()).contains("Fine.");
        return hasFailed ? "failed" : "answered";
    }

    private record Response(int status, String body) {}
}
