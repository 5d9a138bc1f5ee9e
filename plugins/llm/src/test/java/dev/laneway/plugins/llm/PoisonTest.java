package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeSubagents;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One message that a provider will not take must not break the turns after it. */
class PoisonTest extends EveryDialect {
    private static final Attachment GOOD = Attachment.of("good.png", "image/png", Picture.png(1));
    private static final Attachment BAD = Attachment.of("bad.png", "image/png", Picture.png(2));

    @Test
    void aRefusedImageIsLeftOutAndTheReaderIsTold() throws Exception {
        refuse(request -> request.images().contains(Picture.url(Picture.png(2))), 400, "Could not process image");
        rig.finish(rig.start(rig.turn().message(Rig.withFiles("this", GOOD))), "seen");

        FakeTurn turn = rig.start(rig.turn().message(Rig.withFiles("and this", BAD)));

        assertThat(rig.finish(turn, "I cannot see it.").freshInput()).contains("image is left out");
        assertThat(turn.awaitAnswer())
                .contains("without an image", "Could not process image")
                .endsWith("\n\nI cannot see it.");
        assertThat(rig.chat("next", "fine").images()).containsExactly(Picture.url(Picture.png(1)));
        assertThat(model.requests()).hasSize(4);
    }

    @Test
    void oldImagesDoNotBreakAModelThatCannotSee() throws Exception {
        rig.finish(rig.start(rig.turn().message(Rig.withFiles("this", GOOD))), "seen");
        refuse(request -> !request.images().isEmpty(), 500, "this model is missing data required for image input");

        assertThat(rig.finish(rig.start("next"), "fine").transcript()).contains("assistant: seen");
        assertThat(rig.chat("more", "fine").images()).isEmpty();
    }

    @Test
    void anOverLongTextIsRefusedWithoutARequest() throws Exception {
        assertThat(Rig.failureOf(rig.start("x".repeat(1 << 20))))
                .contains("too long for the model", "runtimes.llm.contextTokens");

        assertThat(rig.chat("short", "fine").transcript()).containsExactly("user: short");
        assertThat(model.requests()).hasSize(1);
    }

    @Test
    void aModelWithASmallerContextGetsLessHistory() throws Exception {
        rig.chat("x".repeat(4000), "long");
        rig.chat("recent", "short");
        refuse(request -> request.body().toString().length() > 3000, 400, "prompt is too long: 9 tokens > 8 maximum");

        List<String> transcript = rig.chat("next", "fine").transcript();
        assertThat(transcript).hasSize(3).endsWith("assistant: short", "user: next");
        assertThat(transcript.getFirst()).contains("Summary").endsWith("recent");
    }

    @ParameterizedTest
    @CsvSource({
        "400, content policy",
        "400, maximum context length",
        "413, too large",
        "403, flagged",
        "500, parser crashed"
    })
    void aRefusedTextFailsOnlyItsOwnTurn(int status, String message) throws Exception {
        rig.set("maxRetries", 0).chat("before", "fine");
        refuse(request -> request.body().toString().contains("poison"), status, message);

        assertThat(Rig.failureOf(rig.start("poison"))).contains(message);

        int requestsBefore = model.requests().size();
        assertThat(rig.chat("after", "fine").transcript()).contains("user: before", "user: " + Rig.WITHDRAWN);
        assertThat(model.requests()).hasSize(requestsBefore + 1);
    }

    @Test
    void poisonFromAnAbortedTurnFailsNoOther() throws Exception {
        FakeTurn aborted = rig.start("poison");
        model.next();
        Rig.abort(aborted);
        refuse(request -> request.body().toString().contains("poison"), 400, "content policy");

        assertThat(rig.chat("innocent", "fine").freshInput()).isEqualTo("innocent");
        rig.chat("next", "fine");
        assertThat(model.requests()).hasSize(4);
    }

    @Test
    void aRefusedToolResultFailsOnlyItsOwnTurn() throws Exception {
        refuse(request -> request.body().toString().contains("poison"), 400, "content policy");
        FakeTurn turn =
                rig.start(rig.turn("fetch").subagents(new FakeSubagents().onAsk(task -> RunResult.answer("poison"))));
        model.next().callTool("subagent", "{\"task\":\"fetch\",\"wait\":true}");

        assertThat(Rig.failureOf(turn)).contains("content policy");
        assertThat(rig.chat("next", "fine").transcript()).contains("tool: " + Rig.WITHDRAWN);
    }

    @Test
    void aModelsMalformedCallsGetErrorsAndLeaveAValidHistory() throws Exception {
        FakeSubagents subagents = new FakeSubagents();
        FakeTurn turn = rig.start(rig.turn("go").subagents(subagents));
        model.next()
                .callTools(
                        new ToolCall("same", "subagent", "{\"task\": \"cut"),
                        new ToolCall("same", "no such.tool", "{}"),
                        new ToolCall("functions.x:0", "subagent", "[1]"));

        assertThat(rig.finish(turn, "sorry").transcript())
                .filteredOn(line -> line.startsWith("tool: Error: "))
                // Ollama itself holds back a call whose arguments it cannot parse.
                .hasSize(protocol == Protocol.OLLAMA ? 1 : 3)
                .contains("tool: Error: There is no tool called no_such_tool.");
        assertThat(subagents.spawnedTasks()).isEmpty();
    }

    private void refuse(Predicate<ModelRequest> isPoisoned, int status, String message) {
        model.follow(exchange -> {
            if (isPoisoned.test(exchange.request())) {
                exchange.fail(status, message);
            } else if (exchange.request().freshInput().equals("Answer with the word OK.")) {
                exchange.answer("OK");
            } else {
                model.hold(exchange);
            }
        });
    }
}
