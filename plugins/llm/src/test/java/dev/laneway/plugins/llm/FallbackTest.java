package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.failureOf;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.llm.fake.ScriptedModel.Script;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Other models answer, in their order, while the main one is down. */
class FallbackTest {
    private static final Script DOWN = exchange -> exchange.fail(503, "Down for repairs");

    @RegisterExtension
    final Rig rig = new Rig().set("maxRetries", 0).set("apiKey", "sk-main-0123456789");

    private final ScriptedModel other = ScriptedModel.start();

    @AfterEach
    void closeTheOtherServer() throws IOException {
        other.close();
        assertThat(other.violations()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aFallbackFinishesAToolLoopWithoutTheMainModelsKeyOrReasoning(Protocol protocol) throws Exception {
        rig.use(Protocol.ANTHROPIC).set("fallbacks", List.of(elsewhere(protocol, Map.of())));
        rig.script(
                exchange -> exchange.think("private plan").callTools(errand("a")),
                exchange -> exchange.stream("Half an").dropConnection());
        other.follow(says("Done."));

        assertThat(rig.ask("go")).contains("Done.", "spare").doesNotContain("Half an");

        ModelRequest request = other.requests().getFirst();
        assertThat(request.protocol()).isEqualTo(protocol);
        assertThat(request.transcript()).endsWith("tool: Done: a");
        assertThat(request.toString()).doesNotContain("sk-main", "private", "sealed");
    }

    @Test
    void fallbacksAreTriedInOrderEachWithItsOwnKeyAndLimits() throws Exception {
        rig.set(
                "fallbacks",
                List.of(
                        Map.of("model", "sibling"),
                        elsewhere(Protocol.OPENAI, Map.of("apiKey", "sk-other-0123456789", "maxOutputTokens", 77))));
        other.follow(says("Fine."));

        assertThat(rig.script(DOWN).ask("hello")).contains("Fine.", "spare").doesNotContain("sibling");

        assertThat(rig.model.requests()).extracting(ModelRequest::model).containsExactly("scripted", "sibling");
        assertThat(rig.lastRequest().apiKey()).contains("sk-main-0123456789");
        assertThat(other.requests().getFirst().apiKey()).contains("sk-other-0123456789");
        assertThat(other.requests().getFirst().maxOutputTokens()).isEqualTo(77);
    }

    @ParameterizedTest
    @EnumSource
    void aModelOnTheSameServerGetsNoneOfTheMainModelsReasoning(Protocol protocol) throws Exception {
        rig.use(protocol).set("fallbacks", List.of(Map.of("model", "sibling")));
        rig.script(exchange -> exchange.think("private plan").callTools(errand("a")), DOWN, says("Done."));

        assertThat(rig.ask("go")).contains("Done.", "sibling");

        assertThat(rig.lastRequest().protocol()).isEqualTo(protocol);
        assertThat(rig.lastRequest().body().toString()).doesNotContain("private", "sealed");
    }

    @Test
    void theMainModelAnswersAgainWithNoRemarkInItsReplyOrItsHistory() throws Exception {
        rig.set("fallbacks", List.of(elsewhere(Protocol.ANTHROPIC, Map.of()))).script(DOWN, says("Back."));
        other.follow(exchange -> exchange.think("private plan").answer("Standing in."));
        rig.ask("hello");
        rig.stop();

        assertThat(rig.ask("again")).isEqualTo("Back.");

        assertThat(rig.lastRequest().transcript())
                .containsExactly("user: hello", "assistant: Standing in.", "user: again");
        assertThat(rig.lastRequest().body().toString()).doesNotContain("private", "sealed");
    }

    @Test
    void aFallbackWithASmallerWindowStillAnswers() throws Exception {
        rig.set("fallbacks", List.of(elsewhere(Protocol.OPENAI, Map.of("contextTokens", 2000))))
                .script(says("Noted."));
        other.limitWindow(2000).follow(says("Fine."));
        for (int turn = 0; turn < 20; turn++) {
            rig.ask("word ".repeat(200));
        }

        assertThat(rig.script(DOWN).ask("hello")).contains("Fine.");
        assertThat(other.refusals()).isEmpty();
    }

    @Test
    void whenAllAreDownTheFailureHasTheMainModelsCauseAndNoKey() throws Exception {
        rig.set("fallbacks", List.of(elsewhere(Protocol.OPENAI, Map.of("apiKey", "sk-other-0123456789"))))
                .script(DOWN);
        other.follow(exchange -> exchange.fail(503, "No room for sk-other-0123456789"));

        assertThat(Rig.outageOf(rig.start("hello")))
                .contains("Down for repairs")
                .doesNotContain("sk-other");
        assertThat(other.requests()).hasSize(1);
        assertThat(rig.log()).doesNotContain("sk-other");
    }

    @Test
    void aRefusalIsNoOutage() throws Exception {
        rig.set("fallbacks", List.of(elsewhere(Protocol.OPENAI, Map.of()))).script(Exchange::withhold);
        other.follow(says("Gladly."));

        failureOf(rig.start("forbidden"));

        assertThat(other.requests()).isEmpty();
    }

    private Map<String, Object> elsewhere(Protocol protocol, Map<String, Object> more) {
        Map<String, Object> fallback = new HashMap<>(more);
        fallback.putAll(Map.of("provider", protocol.provider(), "model", "spare", "baseUrl", other.baseUrl()));
        if (protocol == Protocol.RESPONSES) {
            fallback.put("api", "responses");
        }
        return fallback;
    }
}
