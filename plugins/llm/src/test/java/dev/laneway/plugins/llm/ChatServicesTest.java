package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.llm.fake.Service;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The services that speak Chat Completions. The runtime may need one refusal to learn a rule, but never a second. */
class ChatServicesTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final ScriptedModel model = rig.model;

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"OPENAI", "OLDER_CLAUDE", "BEDROCK"})
    void aToolLoopWithReasoningIsRightAtFirst(Service service) throws Exception {
        model.actAs(service);

        toolLoop();
        rig.stop();
        toolLoop();

        assertThat(model.refusals()).isEmpty();
    }

    @Test
    void aModelThatTakesNoToolsInChatCompletionsIsAskedThroughResponses() throws Exception {
        model.actAs(Service.OPENAI);

        toolLoop();
        toolLoop();

        assertThat(model.refusals()).hasSize(1);
        assertThat(rig.lastRequest().protocol()).isEqualTo(Protocol.RESPONSES);
        assertThat(rig.lastRequest().tools()).containsKey("subagent");
    }

    @Test
    void aDialectThatTheOperatorChoseIsKept() throws Exception {
        model.actAs(Service.OPENAI);

        rig.set("api", "chat").script(says("Fine.")).start("hello").awaitEnd();

        assertThat(model.requests()).isNotEmpty().allMatch(request -> request.protocol() == Protocol.OPENAI);
    }

    @ParameterizedTest
    @EnumSource(names = {"AZURE", "MISTRAL"})
    void theLimitOnAnAnswerGoesUnderTheNameThatTheServiceKnows(Service service) throws Exception {
        model.actAs(service);
        rig.set("maxOutputTokens", 500);

        toolLoop();
        toolLoop();

        assertThat(model.refusals()).hasSizeLessThanOrEqualTo(1);
        assertThat(rig.lastRequest().maxOutputTokens()).isEqualTo(500);
    }

    @Test
    void mistralTakesASteerAfterAToolRound() throws Exception {
        model.actAs(Service.MISTRAL);
        for (int round = 0; round < 2; round++) {
            FakeTurn turn = rig.script(model::hold, says("Both.")).start("go");
            Exchange first = model.next();
            turn.inbox().offer("and this");
            first.callTools(errand("a"));

            assertThat(turn.awaitAnswer()).isEqualTo("Both.");
            assertThat(rig.lastRequest().freshInput()).isEqualTo("and this");
        }
        assertThat(model.refusals()).hasSizeLessThanOrEqualTo(1);
    }

    /** As behind a gateway that sends one name to several services: ids and reasoning in the history are another's. */
    @ParameterizedTest
    @EnumSource(names = {"MISTRAL", "GROQ", "DEEPSEEK", "GEMINI"})
    void aServiceTakesOverInTheMiddleOfAToolLoop(Service service) throws Exception {
        rig.script(says("Hello.")).ask("an answer without reasoning");
        rig.script(
                exchange -> {
                    model.actAs(service);
                    exchange.think("plan").callTools(errand("a"), errand("b"));
                },
                says("Done."));

        assertThat(rig.ask("go")).isEqualTo("Done.");
        assertThat(rig.lastRequest().transcript()).contains("assistant: Hello.", "tool: Done: a", "tool: Done: b");

        List<String> refusals = model.refusals();
        toolLoop();
        assertThat(model.refusals()).isNotEmpty().isEqualTo(refusals);
    }

    @Test
    void deepSeekGetsTheReasoningOfAPlainAnswerBackToo() throws Exception {
        model.actAs(Service.DEEPSEEK);
        rig.script(exchange -> exchange.think("private plan").answer("Hello.")).ask("hello");

        rig.ask("again");

        assertThat(rig.lastRequest().body().at("/messages/2/reasoning_content").asString(""))
                .isEqualTo("private plan");
    }

    @ParameterizedTest
    @EnumSource(names = {"USUAL", "AZURE", "GEMINI", "XAI", "GROQ", "MISTRAL", "OPENROUTER"})
    void eachWordingOfAnOverflowShortensTheHistory(Service service) throws Exception {
        model.actAs(service).limitWindow(2000);
        rig.script(says("Noted."));

        for (int number = 0; number < 12; number++) {
            assertThat(rig.ask("fact " + number + " word".repeat(200))).isEqualTo("Noted.");
        }

        assertThat(model.refusals()).isNotEmpty();
    }

    private void toolLoop() throws Exception {
        rig.script(
                exchange -> exchange.think("private plan").thinkInSecret().callTools(errand("a"), errand("b")),
                exchange -> exchange.think("private doubt").callTools(errand("c")),
                exchange -> exchange.think("private summary").answer("Done."));

        assertThat(rig.ask("go")).isEqualTo("Done.");
        assertThat(rig.lastRequest().transcript())
                .filteredOn(line -> line.startsWith("tool: "))
                .endsWith("tool: Done: a", "tool: Done: b", "tool: Done: c");
    }
}
