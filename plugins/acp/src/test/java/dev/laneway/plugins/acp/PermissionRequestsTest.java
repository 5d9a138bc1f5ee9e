package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.FakeProgram;
import dev.laneway.plugins.fixture.FakeProgram.Message;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Requests for permission that are put to people. */
class PermissionRequestsTest extends WithFakeAgent {
    private static final Decision YES = new Decision.Approved(Sender.of("user"));
    private static final String COMMAND = "{toolCallId: 'c', kind: 'execute', rawInput: {command: 'ls'}}";

    private FakeTurn turn;
    private Message prompt;
    private int requests;

    private void begin(String permissions) {
        config.put("permissions", permissions);
        restart(FakeProgram.PATIENCE, FakeProgram.PATIENCE);
        turn = run("manual");
        prompt = agent.awaitMessage("session/prompt", 1);
    }

    private void request(String toolCall, String... kinds) {
        List<Map<String, String>> options = (kinds.length > 0
                        ? Stream.of(kinds)
                        : Stream.of("allow_always", "allow_once", "reject_always", "reject_once"))
                .map(kind -> Map.of("kind", kind, "optionId", kind))
                .toList();
        JsonNode call = JsonMapper.shared().readTree(toolCall.replace('\'', '"').replaceAll("(\\w+): ", "\"$1\": "));
        Map<String, ?> parameters =
                Map.of("sessionId", prompt.parameter("sessionId"), "toolCall", call, "options", options);
        prompt.send(Map.of("id", ++requests, "method", "session/request_permission", "params", parameters));
    }

    private String answer() {
        JsonNode outcome = agent.awaitMessage("", requests).json().at("/result/outcome");
        return outcome.path("optionId").asString(outcome.path("outcome").asString());
    }

    @Test
    void aRequestIsShownWithWhatWasReportedBeforeAndTheAgentIsHeardMeanwhile() throws Exception {
        begin("ask");
        FakeAgent.update(
                prompt,
                Map.of("sessionUpdate", "tool_call", "toolCallId", "c", "rawInput", Map.of("command", "make all")));
        request("{toolCallId: 'c', title: 'Build'}");

        Question question = turn.awaitQuestion();
        FakeAgent.say(prompt, "still here");
        turn.awaitUntil("its text", running -> running.draft().contains("still here"));
        turn.decide(YES);

        assertThat(question.isForAdmin()).isFalse();
        assertThat(question.details()).contains("Build", "make all");
        assertThat(answer()).isEqualTo("allow_once");
    }

    @Test
    void whatReachesBeyondTheWorkspaceGoesToAnAdmin() {
        begin(" ASK ");
        for (String call : List.of(
                "{title: 'Read', locations: [{path: 'notes/a'}]}",
                "{title: 'Read', locations: [{path: 'notes/../../a'}]}",
                "{title: 'Accept all edits', kind: 'switch_mode'}",
                "{rawInput: {command: 'ls', dangerouslyDisableSandbox: true}}")) {
            turn.decide(new Decision.Denied("No."));
            request(call);
            assertThat(answer()).isEqualTo("reject_once");
        }

        assertThat(turn.questions()).extracting(Question::isForAdmin).containsExactly(false, true, true, true);
    }

    @Test
    void nobodyIsAskedForMoreThanOneCallOrForWhatCannotBeShown() {
        begin("ask");
        request(COMMAND, "allow_always", "reject_once");
        assertThat(answer()).isEqualTo("reject_once");
        for (String call : List.of(
                "{toolCallId: 'unknown'}",
                "{title: 'Edit', kind: 'edit', locations: [{path: 'a'}, {path: 'b'}], content: [{path: 'a'}]}",
                COMMAND.replace("ls", "-".repeat(Question.MAX_LENGTH)))) {
            request(call);
            assertThat(answer()).isEqualTo("reject_once");
        }

        assertThat(turn.questions()).isEmpty();
    }

    @Test
    void aQuestionEndsWithItsTurn() throws Exception {
        begin("askAdmin");
        request(COMMAND);
        assertThat(turn.awaitQuestion().isForAdmin()).isTrue();

        FakeAgent.stop(prompt, "end_turn");
        turn.awaitEnd();

        assertThat(answer()).isEqualTo("cancelled");
    }
}
