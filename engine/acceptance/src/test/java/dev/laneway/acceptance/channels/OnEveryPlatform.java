package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.Picture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What an operator may expect of each bundled channel. */
abstract class OnEveryPlatform<P extends ChatPlatform> extends WithPlatform<P> {
    OnEveryPlatform(P platform) {
        super(platform);
    }

    /** What the chat shows after a kill that cut off the confirmation of the second of three chunks. */
    abstract List<String> afterAKillInMidSend(String first, String second, String third);

    @Test
    @Tag("e2e")
    void aLiveRunIsSteeredAndThenStopped() throws Exception {
        serve();
        platform.say("start");
        Exchange first = model.next();
        sayAndAwaitAdmission("and this");
        first.answer("So far.");
        Exchange steered = model.next();
        assertThat(steered.request().freshInput()).isEqualTo("and this");
        awaitTexts("So far.");
        sayAndAwaitAdmission("/followup never");

        platform.say("/stop");

        steered.awaitDisconnect();
        awaitFinalTexts("So far.", "Stopped the run. Cancelled 1 waiting message.");
        assertThat(model.requests()).hasSize(2);
        assertThat(admin.events("message.state"))
                .anyMatch(state -> state.path("via").asString().equals("steer"));
    }

    @Test
    @Tag("e2e")
    void anAlbumIsOneTurn() throws Exception {
        serve();
        List<byte[]> photos = List.of(Picture.png(1), Picture.png(2), Picture.png(3));
        platform.sendAlbum("Which is best?", photos);

        Exchange exchange = model.next();
        exchange.answer("The second.");

        assertThat(exchange.request().freshInput()).contains("Which is best?");
        assertThat(exchange.request().images())
                .isEqualTo(photos.stream().map(Picture::url).toList());
        awaitFinalTexts("The second.");
    }

    @Test
    @Tag("e2e")
    void aPdfReachesTheRuntimeAndAFileThatIsLeftOutIsNamedToIt() throws Exception {
        // The demo runtime quotes what it was given.
        program.set(platform.key("runtime"), "demo").set("runtimes.demo.stepMs", 0);
        serve();

        platform.sendFile("one", "typed", "application/pdf");
        platform.sendFile("two", "named.PDF", "application/octet-stream");
        platform.sendFile("three", "photos.zip", "application/zip");

        eventually(() -> assertThat(String.join("\n", platform.texts()))
                .contains("typed (application/pdf)", "named.PDF (application/pdf)")
                .containsPattern("Left out.*photos\\.zip")
                .containsOnlyOnce("this bot cannot read"));
    }

    @Test
    @Tag("e2e")
    void partialStreamingEditsOnePreviewAndOpensAnotherForASteer() throws Exception {
        program.set(platform.key("streaming"), "partial");
        serve();
        platform.say("start");
        Exchange first = model.next().stream("One");
        awaitPreviews("One");
        first.stream(" two");
        awaitPreviews("One two");

        sayAndAwaitAdmission("and this");
        first.answer(" three.");
        Exchange steered = model.next().stream("Four");
        awaitPreviews("One two three.", "Four");
        steered.answer(" five.");

        awaitFinalTexts("One two three.", "Four five.");
    }

    @Test
    @Tag("e2e")
    void aKillBetweenReceivingAndAdmittingLosesNothing() throws Exception {
        serve();
        platform.say("hello");
        model.next().answer("Hello.");
        awaitFinalTexts("Hello.");
        ChatPlatform.Trap download = platform.holdDownload();
        platform.sendAlbum("Look.", List.of(Picture.png(1)));
        download.awaitHit();

        killAndRestart();

        Exchange exchange = model.next();
        exchange.answer("Nice.");
        assertThat(exchange.request().images()).hasSize(1);
        awaitFinalTexts("Hello.", "Nice.");
        assertThat(model.requests()).hasSize(2);
    }

    @Test
    @Tag("e2e")
    void aKillBetweenTwoChunksGoesOnWithTheSecond() throws Exception {
        List<String> chunks = Stream.of("a", "b", "c")
                .map(letter -> letter.repeat(platform.maxLength() * 3 / 4))
                .toList();
        ChatPlatform.Trap second = platform.holdSecondConfirmation();
        serve();
        platform.say("Write a lot.");
        model.next().answer(String.join("\n\n", chunks));
        second.awaitHit();

        killAndRestart();

        awaitFinalTexts(
                afterAKillInMidSend(chunks.get(0), chunks.get(1), chunks.get(2)).toArray(String[]::new));
        assertThat(model.requests()).hasSize(1);
    }

    @Test
    @Tag("e2e")
    void aRefusedReplyIsListedAndCanBeRetried() throws Exception {
        echo();
        platform.forbidNextSend();
        serve();
        sayAndAwaitAdmission("hello");
        admin.awaitIdle();
        assertThat(platform.texts()).isEmpty();

        JsonNode reply = JsonMapper.shared()
                .readTree(program.run("outbox", "list", "--json"))
                .at("/replies/0");
        assertThat(reply.path("text").asString()).isEqualTo("re: hello");
        program.run("outbox", "retry", reply.path("id").asString());

        awaitFinalTexts("re: hello");
        assertThat(program.run("outbox", "list")).contains("Every reply has been delivered.");
    }

    /** A platform that cannot edit shows no preview, and must still end with each answer once. */
    private void awaitPreviews(String... texts) {
        if (platform.canEdit()) {
            awaitTexts(texts);
        }
    }
}
