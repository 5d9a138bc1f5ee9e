package dev.laneway.plugins.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeSubagents;
import dev.laneway.testkit.FakeTurn;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ConversationTest extends EveryDialect {
    @Test
    void streamsTheAnswerAndCommitsNothingBeforeTheRequest() throws Exception {
        FakeTurn turn = rig.set("systemPrompt", "Be \"brief\",\n\\ s'il vous plaît 😀")
                .set("apiKey", "sk-test-123456")
                .start("Grüße 👋");
        Exchange exchange = model.next();
        assertThat(rig.conversation.committedLog()).isEmpty();
        assertThat(exchange.request().systemPrompt()).isEqualTo("Be \"brief\",\n\\ s'il vous plaît 😀");
        assertThat(exchange.request().apiKey()).contains("sk-test-123456");
        assertThat(exchange.request().transcript()).containsExactly("user: Grüße 👋");

        exchange.think("hm").stream("Hel");
        turn.awaitUntil("the first words", live -> live.draft().equals("Hel"));
        exchange.answer("lo 🌍");

        assertThat(turn.awaitAnswer()).isEqualTo("Hello 🌍");
        assertThat(turn.statuses()).containsExactly("thinking");
    }

    @Test
    void remembersAcrossARestart() throws Exception {
        rig.chat("one", "1");
        rig.stop();

        assertThat(rig.chat("two", "2").transcript()).containsExactly("user: one", "assistant: 1", "user: two");
    }

    @Test
    void reusesOnePlainConnection() throws Exception {
        rig.chat("one", "1");
        rig.chat("two", "2");

        assertThat(rig.chat("three", "3").headers()).doesNotContainKey("upgrade");
        assertThat(model.connections()).isOne();
    }

    @Test
    void showsImagesAndTextFilesAndNamesTheRest() throws Exception {
        FakeTurn turn = rig.start(rig.turn()
                .message(Rig.withFiles(
                        "",
                        Attachment.of("cat.png", "image/png", Picture.png(1)),
                        Attachment.of("notes.txt", "text/plain; charset=utf-8", "café".getBytes(UTF_8)),
                        Attachment.of("song.ogg", "audio/ogg", new byte[] {4}),
                        Attachment.of("gone.png", "image/png", () -> {
                            throw new IOException("deleted");
                        }))));

        assertThat(rig.finish(turn, "A cat.").freshInput())
                .contains(
                        "café",
                        "song.ogg (audio/ogg). Files of this type",
                        "gone.png (image/png). It could not be read");
        assertThat(rig.chat("Which colour?", "Grey.").images()).containsExactly(Picture.url(Picture.png(1)));
    }

    @Test
    void keepsOnlyTheNewestImages() throws Exception {
        model.follow(exchange -> exchange.answer("seen"));
        for (int i = 0; i < 22; i++) {
            rig.start(rig.turn().message(Rig.withFiles("look", Attachment.of("a.png", "image/png", Picture.png(i)))))
                    .awaitAnswer();
        }

        assertThat(model.requests().getLast().images()).hasSizeBetween(1, 10).endsWith(Picture.url(Picture.png(21)));
        assertThat(rig.conversation.values().keySet())
                .filteredOn(key -> key.startsWith("image."))
                .hasSizeLessThanOrEqualTo(20);
    }

    @Test
    void anEmptyMessageLeavesAValidHistory() throws Exception {
        rig.chat(" ", "Yes?");

        assertThat(rig.chat("hello?", "yes").transcript())
                .containsExactly("user: [An empty message.]", "assistant: Yes?", "user: hello?");
    }

    @Test
    void aLongTurnKeepsItsTaskAndItsNewestStepsWithinTheBudget() throws Exception {
        FakeSubagents verbose = new FakeSubagents().onAsk(task -> RunResult.answer(task + " " + "x".repeat(9000)));
        FakeTurn turn =
                rig.set("contextTokens", 1500).start(rig.turn("the task").subagents(verbose));
        for (int step = 0; step < 6; step++) {
            model.next().callTool("subagent", "{\"task\":\"step" + step + "\",\"wait\":true}");
        }

        ModelRequest last = rig.finish(turn, "done");
        assertThat(last.transcript().getFirst()).contains("Summary").endsWith("the task");
        assertThat(last.transcript()).noneMatch(line -> line.contains("step0"));
        assertThat(last.transcript().getLast()).startsWith("tool: step5").contains("[Cut here: ");
        assertThat(last.body().toString().length()).isLessThan(1500 * 4);
        assertThat(rig.chat("and now?", "rest").transcript()).endsWith("assistant: done", "user: and now?");
    }

    @Test
    void readsNoFurtherBackThanTheLastSummary() throws Exception {
        rig.set("contextTokens", 1000).conversation.append("a damaged entry");
        rig.chat("first " + "x".repeat(2000), "y".repeat(2000));
        assertThat(rig.chat("second", "2").transcript()).noneMatch(line -> line.contains("first"));
        String log = rig.log();
        assertThat(log).contains("unreadable entry");

        rig.chat("third", "3");

        assertThat(rig.log().substring(log.length())).doesNotContain("unreadable entry");
    }
}
