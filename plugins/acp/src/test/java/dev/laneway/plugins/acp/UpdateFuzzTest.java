package dev.laneway.plugins.acp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.fuzz.Mutator;
import dev.laneway.sdk.runtime.RunResult;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class UpdateFuzzTest extends WithFakeAgent {
    private static final int MESSAGES_IN_A_TURN = 30;

    /** Each is the beginning of a message, a space, and the parameters that follow the session's id. */
    private static final List<String> SAMPLES = """
            "method":"session/update" {"update":{"sessionUpdate":"agent_message_chunk","messageId":"m","content":{"type":"text","text":"Hi"}}}
            "method":"session/update" {"update":{"sessionUpdate":"tool_call","toolCallId":"c","kind":"read","title":"a","rawInput":{"server":"b"}}}
            "method":"session/update" {"update":{"sessionUpdate":"tool_call_update","toolCallId":"c","status":"completed"}}
            "id":№,"method":"session/request_permission" {"toolCall":{"toolCallId":"c","kind":"execute","title":"ls"},"options":[{"optionId":"no","kind":"reject_once"}]}""".lines().toList();

    private static final String RESULT = """
            {"stopReason":"end_turn","usage":{"inputTokens":9,"outputTokens":3,"totalTokens":12}}""";

    private static final List<String> TOOL_REQUESTS = List.of(
            FakeAgent.call("send_file", "{\"file\":\"a.txt\"}"),
            "{\"id\":1,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-06-18\"}}",
            "{\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}");

    @Test
    void oddUpdatesDoNotCostTheProgram() throws Exception {
        assertThat(Fuzz.run(10, UpdateFuzzTest::linesOfATurn, this::outcomeOf)).contains("answered");
        assertThat(agent.received("initialize")).hasSize(1);
    }

    @Test
    void theToolServerAnswersWhateverHasAnId() throws Exception {
        McpMethods methods = new McpMethods();

        assertThat(Fuzz.run(
                        300,
                        mutator -> mutator.jsonOrWorse(mutator.pick(TOOL_REQUESTS)),
                        request -> methods.answer(request.getBytes(UTF_8), null)
                                .map(answer ->
                                        JsonMapper.shared().readTree(answer).has("error") ? "refused" : "answered")
                                .orElse("noted")))
                .containsExactly("answered", "noted", "refused");
    }

    @Test
    void aRequestToTheToolServerHasAtMostAMillionTokens() throws Exception {
        // It has nine tokens besides the numbers.
        String ping = "{\"id\":1,\"method\":\"ping\",\"params\":[%s0]}";
        McpMethods methods = new McpMethods();

        assertThat(methods.answer(ping.formatted("0,".repeat(1_000_000 - 10)).getBytes(UTF_8), null)
                        .orElseThrow())
                .asString(UTF_8)
                .contains("result");
        assertThat(methods.answer(ping.formatted("0,".repeat(1_000_000 - 9)).getBytes(UTF_8), null)
                        .orElseThrow())
                .asString(UTF_8)
                .contains("error");
    }

    private static String linesOfATurn(Mutator mutator) {
        return Stream.generate(() -> mutator.numbered(SAMPLES).split(" ", 2))
                        .limit(MESSAGES_IN_A_TURN)
                        .map(sample -> "{%s,\"params\":{\"sessionId\":SESSION,%s}\n"
                                .formatted(sample[0], mutator.json(sample[1]).substring(1)))
                        .collect(Collectors.joining())
                + "{\"id\":PROMPT,\"result\":" + mutator.json(RESULT) + "}";
    }

    private String outcomeOf(String lines) throws Exception {
        agent.on(
                "session/prompt",
                prompt -> prompt.print(lines.replace(
                                "SESSION", prompt.parameters().path("sessionId").toString())
                        .replace("PROMPT", prompt.json().path("id").toString())));
        return run("hello").awaitResult() instanceof RunResult.Failed ? "failed" : "answered";
    }
}
