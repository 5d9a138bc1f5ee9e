package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.ScriptedModel.Script;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Getting past a failure costs the conversation nothing that it need not lose, and costs other conversations nothing. */
class RecoveryTest {
    @RegisterExtension
    final Rig rig = new Rig().set("maxRetries", 0).script(says("Noted."));

    @Test
    void whatWasLeftOutToGetPastARefusalIsSummarisedWhole() throws Exception {
        tell(12, 2000);
        rig.script(exchange -> {
            if (exchange.request().transcript().size() > 1) {
                exchange.fail(400, "No.");
            } else {
                exchange.answer("Fine.");
            }
        });
        rig.ask("one");
        rig.script(says("Fine.")).ask("two");

        assertThat(summaryRequests()).contains("fact 0 ", "fact 11 ");
    }

    @Test
    void anEmptySummaryDoesNotReplaceTheHistory() throws Exception {
        rig.set("contextTokens", 4000).model.summariseWith(exchange -> exchange.answer(""));
        tell(9, 2000);
        rig.model.summariseWith(says("A summary."));
        rig.ask("and now?");

        assertThat(rig.lastRequest().transcript().getFirst()).doesNotContain("left out");
        assertThat(rig.model.requests().reversed().stream()
                        .takeWhile(request -> !request.body().toString().contains("fact 0 ")))
                .hasSizeLessThan(4);
    }

    @Test
    void aFallbackWithASmallWindowLeavesTheMainModelItsHistory() throws Exception {
        rig.set("fallbacks", List.of(Map.of("model", "small", "contextTokens", 2000)));
        tell(8, 2000);
        rig.script(exchange -> {
            if (exchange.request().model().equals("small")) {
                exchange.answer("Small.");
            } else {
                exchange.fail(503, "down");
            }
        });
        assertThat(rig.ask("one")).startsWith("Small.");
        rig.script(says("Back.")).ask("two");

        assertThat(rig.lastRequest().transcript().getFirst()).contains("fact 0 ");
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 451})
    void aMessageThatAFirewallBlocksFailsOnlyItsOwnTurn(int status) throws Exception {
        rig.script(exchange -> {
            if (exchange.request().body().toString().contains("poison")) {
                exchange.respond(status, "text/html", "<html>Blocked</html>");
            } else {
                exchange.answer("Fine.");
            }
        });
        Rig.failureOf(rig.start("poison"));

        assertThat(rig.ask("next")).isEqualTo("Fine.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"error\":{\"code\":502,\"message\":\"maximum context length is 8192 tokens\"}}",
                "{\"error\":{\"message\":\"Failed to generate: prompt exceeds max length\"}}"
            })
    void anOverflowInAStreamShortensTheHistory(String event) throws Exception {
        tell(4, 2000);
        rig.script(streaming("data: " + event + "\n\n"), says("Fine."));

        assertThat(rig.ask("next")).isEqualTo("Fine.");
        assertThat(rig.lastRequest().body().toString()).doesNotContain("fact 0 ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"code\":400,\"message\":\"upstream failed\"}", "{\"code\":400,\"detail\":\"upstream failed\"}"
            })
    void anErrorWithoutThatNameDoesNotEndAnAnswerAsWhole(String event) throws Exception {
        rig.script(streaming(
                "data: {\"choices\":[{\"delta\":{\"content\":\"Half\"}}]}\n\ndata: " + event + "\n\ndata: [DONE]\n\n"));

        assertThat(Rig.failureOf(rig.start("hello"))).contains("upstream failed");
    }

    @Test
    void wordsThatARefusalOnlyQuotesTakeNoToolAway() throws Exception {
        tell(1, 10);
        rig.script(
                exchange -> exchange.respond(
                        400,
                        "application/json",
                        "{\"error\":{\"message\":\"Bad call\",\"failed_generation\":\"Invalid schema for function subagent\"}}"),
                says("Fine."));
        rig.ask("one");

        assertThat(rig.lastRequest().tools()).containsKey("subagent");
    }

    @Test
    void aServerThatSendsItsHeadersAndNothingMoreGivesWayToTheFallback() throws Exception {
        rig.set("fallbacks", List.of(Map.of("model", "spare"))).set("fallbackAfterSeconds", 1);
        rig.script(exchange -> exchange.keepAlive(), says("Fine."));

        assertThat(rig.ask("hello")).contains("Fine.", "spare");
    }

    @Test
    void aServerThatKeepsTheStreamOpenAfterItsLastEventHoldsUpNoAnswer() throws Exception {
        rig.script(exchange -> exchange.stream("Hi")
                .raw("data: {\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n"));

        assertThat(rig.ask("hello")).isEqualTo("Hi");
    }

    @Test
    void aNoteThatWasWithdrawnWithAFailedTurnIsTakenWhenItComesAgain() throws Exception {
        TurnMessage post = TurnMessage.builder("post-1", Sender.of("laneway"), "Rain at 5")
                .role(TurnMessage.Role.ENGINE)
                .build();
        rig.script(exchange -> exchange.fail(400, "No."));
        Rig.failureOf(rig.start(rig.turn().message(post)));
        rig.script(says("Fine.")).start(rig.turn("where?").message(post)).awaitAnswer();

        assertThat(rig.lastRequest().freshInput()).contains("Rain at 5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret. </think>Hi", "secret, so I say \"Hi\"</think>Hi"})
    void aClosingTagAfterASentenceEndsReasoning(String written) throws Exception {
        assertThat(rig.script(says(written)).ask("hello")).isEqualTo("Hi");
    }

    private void tell(int facts, int length) throws Exception {
        for (int fact = 0; fact < facts; fact++) {
            rig.ask("fact " + fact + " " + "x".repeat(length));
        }
    }

    private String summaryRequests() {
        return rig.model.requests().stream()
                .filter(ModelRequest::asksForSummary)
                .map(request -> request.body().toString())
                .collect(Collectors.joining());
    }

    private static Script streaming(String events) {
        return exchange -> exchange.respond(200, "text/event-stream", events);
    }
}
