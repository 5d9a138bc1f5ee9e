package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ScriptedTools;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.testkit.FakeTurn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Calls of a server's tools that wait for a person. */
class ApprovalsTest {
    private static final Decision YES = new Decision.Approved(Sender.of("user"));

    @RegisterExtension
    final Rig rig = new Rig();

    @AutoClose
    private final ScriptedTools tools = ScriptedTools.start();

    @BeforeEach
    void addServer() {
        Map<String, Object> server = new HashMap<>(tools.config());
        server.put("tools", Map.of("ask", List.of("echo"), "askAdmin", List.of("hold")));
        rig.set("mcpServers.box", server);
    }

    private static ToolCall echo(String text) {
        return ToolCall.of("box__echo", "{\"text\":\"" + text + "\"}");
    }

    @Test
    void eachCallIsAskedAboutByWhateverNameAndOneTooLongToShowIsNotMade() throws Exception {
        FakeTurn turn = rig.start("go").decide(YES, new Decision.Denied("A person said no."));
        rig.model
                .next()
                .callTools(
                        ToolCall.of("echo", "{\"text\":\"decoy\",\"text\":\"\\u0061\"}"),
                        echo("b"),
                        echo("x".repeat(Question.MAX_LENGTH)));

        List<String> transcript = rig.finish(turn, "done").transcript();

        assertThat(turn.questions())
                .extracting(Question::details)
                .containsExactly("box__echo {\n  \"text\" : \"a\"\n}", "box__echo {\n  \"text\" : \"b\"\n}");
        assertThat(turn.questions()).noneMatch(Question::isForAdmin);
        assertThat(transcript)
                .containsSequence(
                        "tool: a",
                        "tool: Error: The call was not made, because it was not approved. A person said no.");
        assertThat(transcript.getLast()).contains("cannot be shown for approval");
    }

    @Test
    void aRestartAsksAgainWithoutTheModelAndRepeatsNoFinishedCall() throws Exception {
        FakeTurn turn = rig.start("go").decide(YES);
        rig.model.next().callTools(echo("a"), echo("b"), echo("c"));
        String open = turn.awaitQuestion().details();

        for (int restarts = 0; restarts < 2; restarts++) {
            turn.crash();
            turn.awaitEnd();
            turn = rig.start(turn.resumption());
            assertThat(turn.awaitQuestion().details()).isEqualTo(open).contains("\"b\"");
        }
        turn.decide(YES, YES);

        assertThat(rig.finish(turn, "done").transcript()).endsWith("tool: a", "tool: b", "tool: c");
        assertThat(rig.model.requests()).hasSize(2);
    }

    @Test
    void aRestartNeverRepeatsAnApprovedCall() throws Exception {
        FakeTurn cut = rig.start("go").decide(YES);
        rig.model.next().callTool("box__hold", "{}");
        tools.next();
        cut.crash();
        cut.awaitEnd();

        FakeTurn resumed = rig.start(cut.resumption());

        assertThat(rig.finish(resumed, "done").transcript()).anyMatch(line -> line.contains("may have taken effect"));
        assertThat(cut.questions()).singleElement().matches(Question::isForAdmin);
        assertThat(resumed.questions()).isEmpty();
    }

    @Test
    void textThatAQuestionHasSentIsNotWrittenAgainByARetry() throws Exception {
        rig.script(
                exchange -> exchange.stream("Let me see.").callTools(echo("a")),
                exchange -> exchange.stream("Half").endEarly(),
                Rig.says("Whole."));

        FakeTurn turn = rig.start("go").decide(YES);
        turn.awaitAnswer();

        assertThat(turn.sent()).containsExactly("Let me see.", "Whole.");
    }
}
