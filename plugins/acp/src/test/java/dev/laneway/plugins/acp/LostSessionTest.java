package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.FakeProgram;
import dev.laneway.plugins.fixture.FakeProgram.Message;
import dev.laneway.testkit.FakeTurn;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which errors cost a conversation its session. */
class LostSessionTest extends WithFakeAgent {
    @ParameterizedTest
    @CsvSource({
        "-32002, Resource not found",
        "-32602, Session \"abc\" not found",
        "-32602, Invalid params",
        "-32601, Method not found",
        "-32603, no rollout found for thread id abc",
        "-32603, Invalid session identifier \"abc\"",
        "-32603, No previous sessions found for this project.",
        "-32000, Session not found: abc",
        "404, Unknown session"
    })
    void aSessionThatAReloadFindsGoneIsReplacedAtOnce(int code, String words) throws Exception {
        haveHistoryAndRestart();
        agent.on("session/load", refuse(code, words));
        assertReplacedBy(run("next"));
        assertThat(run("later").awaitAnswer()).isEqualTo("later");
    }

    @ParameterizedTest
    @CsvSource({
        "true, -32002, Resource not found",
        "true, -32602, Invalid params",
        "true, -32603, thread not found: abc",
        "false, -32002, Resource not found",
        "false, -32602, Session abc does not exist",
        "false, -32603, Session not found"
    })
    void aSessionThatAPromptFindsGoneIsReplacedAndThePromptRepeated(boolean canLoad, int code, String words)
            throws Exception {
        agent.offer(Map.of("loadSession", canLoad));
        run("hello").awaitAnswer();
        agent.once("session/prompt", refuse(code, words));
        agent.on("session/load", refuse(code, words));
        assertReplacedBy(run("next"));
    }

    @Test
    void aSessionThatWasOnlyUnloadedIsLoadedAgain() throws Exception {
        run("hello").awaitAnswer();
        agent.once("session/prompt", refuse(-32603, "Session not found"));
        assertKeptBy(run("next"));
    }

    @Test
    void aReloadThatOnlySeemsToWorkIsNotBelieved() throws Exception {
        run("hello").awaitAnswer();
        String lost = agent.awaitMessage("session/prompt", 1).parameter("sessionId");
        Consumer<Message> usual = agent.on("session/prompt", ignored -> {});
        agent.on(
                "session/prompt",
                prompt -> (prompt.parameter("sessionId").equals(lost) ? refuse(-32603, "Session not found") : usual)
                        .accept(prompt));
        assertReplacedBy(run("next"));
    }

    @Test
    void anUnexplainedErrorCostsTheSessionOnlyInTwoTurnsRunningAndOnceAnotherIsMade() throws Exception {
        haveHistoryAndRestart();
        agent.once("session/load", refuse(-32603, "oops"));
        assertThat(failureOf(run("blocked"))).contains("if it still cannot");
        assertKeptBy(run("next"));

        restart(FakeProgram.PATIENCE, FakeProgram.PATIENCE);
        agent.on("session/load", refuse(-32603, "oops"));
        assertThat(failureOf(run("blocked"))).contains("if it still cannot");
        agent.once("session/new", refuse(-32603, "oops"));
        FakeTurn blocked = run("blocked");
        failureOf(blocked);
        assertThat(blocked.sent()).isEmpty();
        assertThat(run("next").awaitAnswer()).contains("starts afresh").endsWith("next");
    }

    @ParameterizedTest
    @CsvSource({
        "-32000, Authentication required",
        "-32603, Your session has expired. Please log in again",
        "-32603, thread abc already has an active writer",
        "-32603, connect ECONNREFUSED",
        "-32602, The service is temporarily unavailable"
    })
    void aLoginOrAPassingFaultNeverCostsTheSession(int code, String words) throws Exception {
        haveHistoryAndRestart();
        Consumer<Message> usual = agent.on("session/load", refuse(code, words));
        for (int attempt = 0; attempt < 3; attempt++) {
            failureOf(run("blocked"));
        }
        agent.on("session/load", usual);
        assertKeptBy(run("next"));
    }

    @ParameterizedTest
    @CsvSource({"-32602, The image is too large", "-32603, oops", "-32002, Resource not found: /notes.txt"})
    void aPromptThatIsRefusedForItselfIsNotRepeated(int code, String words) throws Exception {
        run("hello").awaitAnswer();
        agent.once("session/prompt", refuse(code, words));
        assertThat(failureOf(run("refused"))).contains("session/prompt");
        assertKeptBy(run("next"));
    }

    @Test
    void aPromptThatHasBegunToActIsNotRepeated() throws Exception {
        run("hello").awaitAnswer();
        agent.once("session/prompt", prompt -> {
            FakeAgent.update(prompt, Map.of("sessionUpdate", "tool_call", "toolCallId", "1"));
            refuse(-32603, "Session not found").accept(prompt);
        });
        assertThat(failureOf(run("acted"))).contains("session/prompt");
    }

    private void haveHistoryAndRestart() throws Exception {
        run("hello").awaitAnswer();
        restart(FakeProgram.PATIENCE, FakeProgram.PATIENCE);
    }

    private void assertReplacedBy(FakeTurn turn) throws Exception {
        assertThat(turn.awaitAnswer()).containsOnlyOnce("starts afresh").endsWith("next");
        assertThat(agent.received("session/new")).hasSize(2);
    }

    private void assertKeptBy(FakeTurn turn) throws Exception {
        assertThat(turn.awaitAnswer()).isEqualTo("next");
        assertThat(agent.received("session/new")).hasSize(1);
    }

    private static Consumer<Message> refuse(int code, String words) {
        Map<String, ?> error = Map.of("code", code, "message", "Error", "data", Map.of("details", words));
        return request -> request.send(Map.of("id", request.json().path("id"), "error", error));
    }
}
