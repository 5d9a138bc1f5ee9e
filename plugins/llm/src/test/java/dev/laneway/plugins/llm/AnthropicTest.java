package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.failureOf;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.llm.fake.Service;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** What is particular to Anthropic's Messages. */
class AnthropicTest {
    @RegisterExtension
    final Rig rig = new Rig().use(Protocol.ANTHROPIC);

    private final ScriptedModel model = rig.model;

    @Test
    void everyRequestAsksForItsWholePrefixToBeCached() throws Exception {
        for (int turn = 0; turn < 4; turn++) {
            toolLoop();
        }

        assertThat(model.requests()).allSatisfy(request -> {
            JsonNode messages = request.body().path("messages");
            assertThat(request.body().has("cache_control")
                            || messages.path(messages.size() - 1).findValue("cache_control") != null)
                    .isTrue();
        });
        assertThat(model.refusals()).isEmpty();
    }

    @Test
    void everyThinkingBlockGoesBackInItsPlaceAlsoWithoutText() throws Exception {
        rig.script(
                exchange -> exchange.think("").thinkInSecret().stream("Looking.")
                        .think("more")
                        .beginCall(errand("a"))
                        .think("")
                        .callTools(errand("b")),
                says("Done."));

        rig.ask("go");

        assertThat(rig.lastRequest()
                        .body()
                        .at("/messages/1/content")
                        .valueStream()
                        .map(block -> block.path("type").asString()))
                .containsExactly(
                        "thinking", "redacted_thinking", "text", "thinking", "tool_use", "thinking", "tool_use");
    }

    @Test
    void aBlankTextBeforeACallIsNotSentBack() throws Exception {
        rig.script(exchange -> exchange.think("plan").stream("\n\n").callTools(errand("a")), says("Done."));

        assertThat(rig.ask("go")).isEqualTo("Done.");
    }

    @Test
    void aChangedSystemPromptOrToolListCostsAtMostOneRefusalAndNoHistory() throws Exception {
        toolLoop();
        for (Map.Entry<String, ?> change :
                List.of(Map.entry("systemPrompt", "Be brief."), Map.entry("subagents", false))) {
            rig.set(change.getKey(), change.getValue())
                    .script(exchange -> exchange.think("plan").answer("Fine."));
            int refusals = model.refusals().size();

            assertThat(rig.ask("one")).isEqualTo("Fine.");
            assertThat(rig.ask("two")).isEqualTo("Fine.");

            assertThat(model.refusals()).hasSizeLessThanOrEqualTo(refusals + 1);
            assertThat(rig.lastRequest().transcript()).startsWith("user: go").contains("tool: Done: a");
        }
    }

    @Test
    void anOlderModelIsNotAskedForAdaptiveThinking() throws Exception {
        model.actAs(Service.OLDER_CLAUDE);

        toolLoop();
        rig.set("systemPrompt", "Be brief.");
        toolLoop();

        assertThat(model.refusals()).isEmpty();
    }

    @Test
    void theDefaultLimitLeavesRoomForThinking() throws Exception {
        toolLoop();

        assertThat(rig.lastRequest().maxOutputTokens()).isGreaterThan(8192);
    }

    @Test
    void aRefusalNamesItsCause() throws Exception {
        assertThat(failureOf(rig.script(Exchange::withhold).start("hello"))).contains("This could enable harm");
    }

    private void toolLoop() throws Exception {
        rig.script(
                exchange -> exchange.think("plan").callTools(errand("a")),
                exchange -> exchange.think("").answer("Done."));
        assertThat(rig.ask("go")).isEqualTo("Done.");
    }
}
