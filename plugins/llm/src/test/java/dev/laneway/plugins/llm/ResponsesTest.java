package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Protocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** What is particular to OpenAI's Responses. */
class ResponsesTest {
    @RegisterExtension
    final Rig rig = new Rig().use(Protocol.RESPONSES);

    @Test
    void nothingIsStoredAtOpenAiAndEachReasoningItemGoesBackInItsPlace() throws Exception {
        rig.script(
                exchange -> exchange.think("one").thinkInSecret().stream("Looking.")
                        .beginCall(errand("a"))
                        .thinkInSecret()
                        .callTools(errand("b")),
                says("Done."));

        rig.ask("go");

        JsonNode body = rig.lastRequest().body();
        assertThat(body.path("store").asBoolean(true)).isFalse();
        assertThat(body.path("input")
                        .valueStream()
                        .map(item -> item.path("type").asString("message")))
                .containsSequence("reasoning", "reasoning", "message", "function_call", "reasoning", "function_call");
    }

    /** Left out, the field means true here, and OpenAI then makes every optional argument a required one. */
    @Test
    void toolsAreNotStrict() throws Exception {
        rig.script(says("Fine.")).ask("hello");

        assertThat(rig.lastRequest().body().at("/tools/0/strict").asBoolean(true))
                .isFalse();
    }

    @Test
    void reasoningThatCanNoLongerBeDecryptedDoesNotFailEveryLaterTurn() throws Exception {
        rig.script(exchange -> exchange.think("plan").callTools(errand("a")), says("Done."))
                .ask("go");
        rig.script(exchange -> {
            if (exchange.request().body().path("input").toString().contains("sealed")) {
                exchange.respond(400, "application/json", """
                        {"error": {"message": "The encrypted content gAAA...DQ== could not be verified.",
                         "type": "invalid_request_error", "param": null, "code": "invalid_encrypted_content"}}""");
            } else {
                exchange.answer("Fine.");
            }
        });

        assertThat(rig.ask("with another organisation's key")).isEqualTo("Fine.");
        assertThat(rig.lastRequest().transcript()).contains("user: go", "assistant: Done.");
    }

    @Test
    void aLimitBelowOpenAisLeastIsRaised() throws Exception {
        assertThat(rig.set("maxOutputTokens", 5).script(says("Fine.")).ask("hello"))
                .isEqualTo("Fine.");
    }
}
