package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.fixture.FakeProgram;
import dev.laneway.plugins.fixture.FakeProgram.Message;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AcpRuntimeTest extends WithFakeAgent {
    private static final Duration SHORT = Duration.ofMillis(200);

    @Test
    void streamsTextAndReportsEveryOtherUpdate() throws Exception {
        FakeTurn turn = run("manual");
        Message prompt = agent.awaitMessage("session/prompt", 1);
        FakeAgent.update(prompt, Map.of("sessionUpdate", "a_kind_from_the_future"));
        FakeAgent.say(prompt, "Look");
        FakeAgent.say(prompt, "ing.");
        turn.awaitUntil("the preview", running -> running.draft().equals("Looking."));
        FakeAgent.update(prompt, Map.of("sessionUpdate", "tool_call", "toolCallId", "1", "kind", "read"));
        FakeAgent.update(prompt, Map.of("sessionUpdate", "tool_call_update", "toolCallId", "1", "status", "completed"));
        FakeAgent.say(prompt, "Found it.");
        FakeAgent.stop(prompt, "end_turn");
        assertThat(turn.awaitAnswer()).isEqualTo("Looking.\n\nFound it.");
        assertThat(turn.activities()).extracting(FakeTurn.Call::name).containsExactly("acp", "read", "acp");
        assertThat(turn.statuses()).startsWith("working");
        assertThat(prompt.line()).containsOnlyOnce("\"type\"");
    }

    @ParameterizedTest
    @CsvSource({"reject, reject_once", "Allow, allow_once"})
    void answersPermissionRequestsAsConfigured(String permissions, String expected) {
        config.put("permissions", permissions);
        restart(FakeProgram.PATIENCE, FakeProgram.PATIENCE);
        run("manual");
        Message prompt = agent.awaitMessage("session/prompt", 1);
        List<Map<String, String>> options = Stream.of("allow_always", "allow_once", "reject_always", "reject_once")
                .map(kind -> Map.of("kind", kind, "optionId", kind))
                .toList();
        prompt.send(Map.of(
                "id",
                7,
                "method",
                "session/request_permission",
                "params",
                Map.of("sessionId", prompt.parameter("sessionId"), "options", options)));
        prompt.send(Map.of("id", 8, "method", "fs/read_text_file", "params", Map.of()));
        JsonNode answer = agent.awaitMessage("", 1).json();
        assertThat(answer.path("id").intValue()).isEqualTo(7);
        assertThat(answer.at("/result/outcome/optionId").asString()).isEqualTo(expected);
        assertThat(agent.awaitMessage("", 2).json().at("/error/code").asInt()).isEqualTo(-32601);
    }

    @Test
    void aCancellationThatTheAgentMissesIsRepeated() throws Exception {
        agent.once("session/cancel", missed -> {});
        abortOpenPrompt();
        assertThat(run("next").awaitAnswer()).isEqualTo("next");
        assertThat(agent.received("initialize")).hasSize(1);
    }

    @Test
    void anAgentThatIgnoresCancellationIsReplaced() throws Exception {
        restart(FakeProgram.PATIENCE, SHORT);
        agent.on("session/cancel", ignored -> {});
        abortOpenPrompt();
        assertThat(run("next").awaitAnswer()).isEqualTo("next");
        assertThat(agent.received("initialize")).hasSize(2);
    }

    @Test
    void afterTheAgentDiesItsSessionIsLoadedWithoutRepeatingItsHistory() throws Exception {
        agent.once("session/prompt", Message::exit);
        assertThat(run("hello").awaitResult()).isEqualTo(RunResult.failed("The agent failed: its process ended."));
        assertThat(run("next").awaitAnswer()).isEqualTo("next");
        assertThat(agent.received("session/load")).hasSize(1);
        assertThat(agent.received("session/new")).hasSize(1);
    }

    @Test
    void theSenderIsToldIfTheAgentCannotReloadASession() throws Exception {
        agent.offer(Map.of());
        run("hello").awaitAnswer();
        restart(FakeProgram.PATIENCE, FakeProgram.PATIENCE);
        assertThat(run("next").awaitAnswer()).contains("starts afresh").endsWith("next");
    }

    @Test
    void aSessionThatCannotBeLoadedForNowIsKept() throws Exception {
        run("hello").awaitAnswer();
        restart(FakeProgram.PATIENCE, FakeProgram.PATIENCE);
        agent.once("session/load", request -> request.refuse(-32603, "the disk is busy"));
        assertThat(run("blocked").awaitResult().toString()).contains("could not reload", "/new");
        assertThat(run("next").awaitAnswer()).isEqualTo("next");
        assertThat(agent.received("session/new")).hasSize(1);
    }

    @Test
    void theStalestIdleSessionIsClosedAndLaterResumed() throws Exception {
        agent.offer(Map.of("sessionCapabilities", Map.of("resume", Map.of(), "close", Map.of())));
        run("stalest").awaitAnswer();
        for (int other = 0; other < Agent.MAX_IDLE_SESSIONS; other++) {
            FakeTurn.of("other").start(runtime).awaitAnswer();
        }
        assertThat(run("back").awaitAnswer()).isEqualTo("back");
        assertThat(agent.awaitMessage("session/close", 1).parameter("sessionId"))
                .isEqualTo(agent.awaitMessage("session/resume", 1).parameter("sessionId"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anImageIsSentOnlyToAnAgentThatTakesImages(boolean takesImages) throws Exception {
        agent.offer(Map.of("promptCapabilities", Map.of("image", takesImages)));
        TurnMessage message = TurnMessage.builder("m", Sender.of("ana"), "look")
                .attachments(List.of(Attachment.of("a.png", "image/png", new byte[] {1, 2, 3})))
                .build();
        FakeTurn.builder().message(message).build().start(runtime).awaitAnswer();
        assertThat(agent.awaitMessage("session/prompt", 1).line()).contains(takesImages ? "AQID" : "cannot be shown");
    }

    @Test
    void aPdfIsNamedAsMissing() throws Exception {
        TurnMessage message = TurnMessage.builder("m", Sender.of("ana"), "look")
                .attachments(List.of(Attachment.of("a.pdf", "application/pdf", new byte[] {1, 2, 3})))
                .build();
        FakeTurn.builder().message(message).build().start(runtime).awaitAnswer();
        assertThat(agent.awaitMessage("session/prompt", 1).line()).contains("a.pdf (application/pdf) cannot be shown");
    }

    @ParameterizedTest
    @CsvSource({
        "end_turn, without an answer",
        "max_tokens, before it had answered",
        "max_turn_requests, before it had answered",
        "refusal, refused",
        "a_reason_from_the_future, stopped before"
    })
    void aTurnWithNothingButReasoningFailsAndSaysWhy(String stopReason, String reason) throws Exception {
        FakeTurn turn = run("manual");
        Message prompt = agent.awaitMessage("session/prompt", 1);
        FakeAgent.update(
                prompt,
                Map.of("sessionUpdate", "agent_thought_chunk", "content", Map.of("type", "text", "text", "private")));
        FakeAgent.say(prompt, " <think>private");
        FakeAgent.stop(prompt, stopReason);
        assertThat(failureOf(turn)).contains(reason);
        assertThat(turn.draft()).isEmpty();
    }

    @Test
    void reasoningIsDroppedFromEachMessageAndACutAnswerIsMarked() throws Exception {
        FakeTurn turn = run("manual");
        Message prompt = agent.awaitMessage("session/prompt", 1);
        "<think>private</think>\nLooking.".chars().forEach(next -> FakeAgent.say(prompt, Character.toString(next)));
        FakeAgent.update(prompt, Map.of("sessionUpdate", "tool_call", "toolCallId", "1"));
        FakeAgent.say(prompt, "<Thinking>private</Thinking><b> and `<think>`");
        FakeAgent.stop(prompt, "max_tokens");
        assertThat(turn.awaitAnswer())
                .isEqualTo("Looking.\n\n<b> and `<think>`\n\n(The agent reached its limit for one turn.)");
    }

    @Test
    void theTextOfARefusedTurnIsWithdrawn() throws Exception {
        FakeTurn turn = run("manual");
        Message prompt = agent.awaitMessage("session/prompt", 1);
        FakeAgent.say(prompt, "Half of");
        FakeAgent.stop(prompt, "refusal");
        assertThat(failureOf(turn)).contains("refused");
        assertThat(turn.draft()).isEmpty();
    }

    @Test
    void aSenderCannotGiveTheAgentsOwnCommands() throws Exception {
        assertThat(run(" /logout").awaitAnswer()).isEqualTo("Message:  /logout");
    }

    @Test
    void anAgentThatPrintsJunkIsReplaced() throws Exception {
        agent.once("initialize", request -> request.print("Usage: agent [options]"));
        assertThat(run("hello").awaitResult())
                .isEqualTo(
                        RunResult.failed("The agent could not start: it printed something that is not its protocol."));
        assertThat(run("next").awaitAnswer()).isEqualTo("next");
    }

    @Test
    void anAgentThatNeverAnswersIsGivenUp() throws Exception {
        restart(SHORT, SHORT);
        agent.on("session/new", ignored -> {});
        assertThat(run("hello").awaitResult().toString()).contains("it stopped answering");
    }

    @Test
    void aMissingLoginIsExplainedAndTheNextTurnMeetsAFreshAgent() throws Exception {
        agent.once("session/new", request -> request.refuse(-32000, "Authentication required, dummy-secret"));
        assertThat(run("hello").awaitResult().toString())
                .contains("not logged in")
                .doesNotContain("dummy-secret");
        assertThat(run("next").awaitAnswer()).isEqualTo("next");
        assertThat(agent.received("initialize")).hasSize(2);
    }

    @Test
    void badSettingsAreNamed() throws Exception {
        assertThatThrownBy(() -> new AcpRuntime(PluginConfigs.of("runtimes.acp"), state))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("runtimes.acp.command");
        config.put("command", "no-such-agent --acp");
        restart(SHORT, SHORT);
        assertThat(run("hello").awaitResult().toString()).contains("was not found", "arguments belong in a list");
    }

    private void abortOpenPrompt() throws InterruptedException {
        FakeTurn turn = run("manual");
        agent.awaitMessage("session/prompt", 1);
        turn.abort();
        turn.awaitEnd();
    }
}
