package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel.Script;
import dev.laneway.plugins.llm.fake.Service;
import dev.laneway.plugins.llm.fake.ToolCall;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Nothing that a model has written may make the turns after it fail, or cost them the whole conversation. */
class StoredOutputTest extends EveryDialect {
    private static final String HUGE = "word ".repeat(40_000);

    @BeforeEach
    void beginAConversation() throws Exception {
        model.actAs(protocol == Protocol.OPENAI ? Service.DEEPSEEK : Service.USUAL)
                .limitWindow(8000);
        rig.set("contextTokens", 8000)
                .script(exchange -> exchange.think("plan").answer("Hello."))
                .ask("before");
    }

    @Test
    void anAnswerLargerThanTheWindow() throws Exception {
        goesOnAfter(says(HUGE));
    }

    @Test
    void argumentsLargerThanTheWindow() throws Exception {
        goesOnAfter(exchange -> exchange.think("plan").callTools(errand(HUGE)));
    }

    @Test
    void reasoningLargerThanTheWindow() throws Exception {
        goesOnAfter(exchange -> exchange.think(HUGE).callTools(errand("a")));
    }

    @Test
    void hundredsOfCallsAtOnce() throws Exception {
        goesOnAfter(exchange -> exchange.callTools(IntStream.range(0, 600)
                .mapToObj(number -> errand("task " + number))
                .toArray(ToolCall[]::new)));
    }

    @Test
    void callsWithoutANameOrWithAnOverLongOneOrId() throws Exception {
        goesOnAfter(exchange -> exchange.callTools(
                ToolCall.of("", "{}"),
                ToolCall.of("x".repeat(300), "{}"),
                new ToolCall("y".repeat(300), "subagent", "{}")));
    }

    @Test
    void argumentsThatAreNestedTooDeeply() throws Exception {
        goesOnAfter(exchange -> exchange.callTool("subagent", "{\"a\":".repeat(490) + "1" + "}".repeat(490)));
    }

    @Test
    void controlCharactersAndHalfOfASurrogatePair() throws Exception {
        goesOnAfter(exchange -> exchange.callTools(errand("\\u0000 \\ud83d")));
    }

    @Test
    void reasoningThatNothingFollows() throws Exception {
        goesOnAfter(exchange -> exchange.stream("Yes.").think("an afterthought").finish());
    }

    @Test
    void aThoughtThatWasCutBeforeItsSignature() throws Exception {
        goesOnAfter(exchange -> exchange.stream("Yes.").thinkOn("an afterth").reachOutputLimit());
    }

    private void goesOnAfter(Script odd) throws Exception {
        rig.script(odd, exchange -> exchange.think("plan").answer("Fine."))
                .start("go")
                .awaitResult();
        rig.stop();

        assertThat(rig.ask("next")).isEqualTo("Fine.");
        assertThat(rig.ask("and again")).isEqualTo("Fine.");
        assertThat(rig.lastRequest().transcript().getFirst()).containsAnyOf("before", "Summary");
    }
}
