package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.failureOf;
import static dev.laneway.plugins.llm.Rig.says;
import static dev.laneway.plugins.llm.Rig.whatTheSenderGets;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel.Script;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.testkit.FakeSubagents;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each way in which an answer can end has a deliberate result. */
class StopReasonTest {
    @RegisterExtension
    final Rig rig = new Rig().set("maxRetries", 1);

    private final FakeSubagents subagents = new FakeSubagents();

    @ParameterizedTest
    @EnumSource
    void anEmptyAnswerIsAskedForAgain(Protocol protocol) throws Exception {
        assertThat(rig.use(protocol).script(says(""), says("Here.")).ask("hello"))
                .isEqualTo("Here.");
    }

    @ParameterizedTest
    @EnumSource
    void aModelThatShowsNothingFailsItsTurnAndNoOther(Protocol protocol) throws Exception {
        rig.use(protocol);
        for (Script nothing : List.<Script>of(
                Exchange::finish,
                says(" \n"),
                exchange -> exchange.think("only this").finish(),
                says("<think>only this</think>"))) {
            FakeTurn turn = rig.script(nothing).start("hello");

            assertThat(failureOf(turn)).isNotBlank().doesNotContain("only this");
            assertThat(turn.sent()).isEmpty();
        }
        assertThat(rig.script(says("Here.")).ask("again")).isEqualTo("Here.");
    }

    @ParameterizedTest
    @EnumSource
    void wordsBeforeACallDoNotHideThatTheAnswerAfterItIsEmpty(Protocol protocol) throws Exception {
        rig.use(protocol)
                .script(exchange -> exchange.stream("Looking.").callTools(errand("a")), says(""), says("Found."));

        assertThat(rig.ask("go")).isEqualTo("Looking.\n\nFound.");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OLLAMA")
    void aRefusalWithdrawsItsTextRunsNoToolAndLeavesItsInputOut(Protocol protocol) throws Exception {
        rig.use(protocol)
                .script(
                        says("Hello."),
                        exchange -> exchange.stream("Step one")
                                .beginCall(errand("harm"))
                                .withhold(),
                        says("Fine."));
        rig.ask("before");

        FakeTurn turn = start("forbidden");

        assertThat(failureOf(turn)).contains("withheld");
        assertThat(turn.draft()).isEmpty();
        assertThat(turn.sent()).isEmpty();
        assertThat(subagents.askedTasks()).isEmpty();
        assertThat(rig.ask("after")).isEqualTo("Fine.");
        assertThat(rig.lastRequest().body().toString()).contains("before").doesNotContain("forbidden", "Step one");
    }

    @ParameterizedTest
    @EnumSource
    void aCutAnswerIsDeliveredWithARemark(Protocol protocol) throws Exception {
        rig.use(protocol).set("maxOutputTokens", 50);
        for (Consumer<Exchange> cut : List.<Consumer<Exchange>>of(Exchange::reachOutputLimit, Exchange::fillWindow)) {
            rig.script(exchange -> cut.accept(exchange.stream("Once upon")));

            assertThat(rig.ask("a story")).startsWith("Once upon\n\n").contains("cut off");
            assertThat(rig.lastRequest().maxOutputTokens()).isEqualTo(50);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anAnswerCutWhileReasoningIsNoSilence(Protocol protocol) throws Exception {
        rig.use(protocol).script(exchange -> exchange.thinkOn("private").reachOutputLimit());

        assertThat(whatTheSenderGets(start("a riddle")))
                .contains("maxOutputTokens")
                .doesNotContain("private");
        assertThat(rig.script(says("Fine.")).ask("next")).isEqualTo("Fine.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OPENAI    | {"task":"Lis
            OPENAI    | ''
            RESPONSES | {"task":"Lis
            RESPONSES | ''
            ANTHROPIC | {"task":"Lis
            ANTHROPIC | ''
            OLLAMA    | {"task":"Lis
            """)
    void aCutCallNeverRunsAndTheSenderIsToldSoon(Protocol protocol, String arguments) throws Exception {
        rig.use(protocol)
                .script(exchange ->
                        exchange.beginCall(ToolCall.of("subagent", arguments)).reachOutputLimit());

        FakeTurn turn = start("go");

        assertThat(whatTheSenderGets(turn)).containsAnyOf("cut", "limit");
        assertThat(turn.activities()).noneMatch(call -> call.kind() == FakeTurn.Call.Kind.TOOL);
        assertThat(rig.model.requests()).hasSizeLessThanOrEqualTo(10);
        assertThat(rig.script(says("Fine.")).ask("next")).isEqualTo("Fine.");
    }

    @Test
    void aPausedAnswerGoesBackAndGoesOn() throws Exception {
        rig.use(Protocol.ANTHROPIC)
                .script(exchange -> exchange.think("plan").stream("Searching.").pause(), says("Found."));

        assertThat(rig.ask("go")).startsWith("Searching.").endsWith("Found.");
        assertThat(rig.lastRequest().transcript()).containsExactly("user: go", "assistant: Searching.");
        assertThat(rig.ask("next")).isEqualTo("Found.");
    }

    @Test
    void aModelThatOnlyPausesFailsItsTurn() throws Exception {
        rig.use(Protocol.ANTHROPIC)
                .set("maxSteps", 3)
                .script(exchange -> exchange.stream("Wait.").pause());

        assertThat(failureOf(start("go"))).contains("maxSteps");
    }

    private FakeTurn start(String text) {
        return rig.start(rig.turn(text).subagents(subagents));
    }
}
