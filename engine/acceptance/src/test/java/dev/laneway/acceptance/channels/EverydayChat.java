package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * What people do in a chat besides typing, and what befalls a platform, from the fake to the model and back. Several steps
 * share one start of the program.
 */
@Tag("e2e")
abstract class EverydayChat<P extends Platform> extends WithPlatform<P> {
    static final String OTHER_USER = "4712";

    EverydayChat(P platform) {
        super(platform);
    }

    /** Pastes a text of any length in a group, behind a mention of the bot. */
    abstract void pasteInGroup(String text);

    abstract void chatterInGroup(String text);

    abstract List<String> groupTexts();

    /** Replies with a mention of the bot to a photo that somebody posted in a group without one. */
    abstract void replyToPhotoInGroup(byte[] photo, String text);

    /** Brings in a text from another chat, and then says something about it. */
    abstract void quoteFromElsewhere(String quoted, String text);

    abstract void forward(String text);

    abstract void sayAndEdit(String text, String edited);

    abstract void sendTextFile(String caption, byte[] content);

    /** The markup with which the platform shows bold text. */
    abstract String bold(String text);

    /** The bot's last message, with its markup. */
    abstract String lastSource();

    abstract void failSends(int status, int count);

    abstract Fault<?, ?> holdNextDownload();

    abstract int downloads();

    abstract void sayAsOther(String text);

    abstract List<String> textsOfOther();

    /** Has the next send meet a connection that the platform has closed, if it uses an old one. */
    abstract void closeIdleConnections() throws IOException;

    /** The labels of the buttons under the bot's last message. */
    abstract List<String> buttons();

    /** Presses a button under the bot's last message, and waits until the bot has acknowledged that. */
    abstract void press(String label);

    /** The text of each file that the bot has sent, by its name. */
    abstract Map<String, String> files();

    @BeforeEach
    void letPeopleIn() {
        program.set(platform.key("allowFrom"), List.of(Platform.USER, OTHER_USER))
                .set(platform.key("groups"), Map.of("\"*\"", Map.of()))
                .set("messages.queue.mode", "followup");
    }

    @Test
    void theModelGetsWhatPeoplePasteQuoteForwardAndEdit() throws Exception {
        serve();
        aLongPasteInAGroupArrivesWholeAndLaterChatterStartsNothing();
        aReplyToAPhotoBringsThePhoto();
        anEditReplacesTheTextOfAMessageThatWaits();
        aTextFileInUtf16IsSaidToBeUnreadable();
        echo();
        aQuoteFromAnotherChatReachesTheModel();
        aForwardIsMarkedAndIsNoCommand();
    }

    @Test
    void eachReplyArrivesOnceAndAsItWasWritten() throws Exception {
        serve();
        boldWorksWithoutSpacesAroundIt();
        aClosedIdleConnectionMarksNoReplyAsARepeat();
        echo();
        aReplyArrivesOnceAfterAShortOutage();
        aSlowDownloadHoldsUpOnlyItsOwnChatAndNotItsStop();
    }

    @Test
    void aFileGoesOutAndButtonsAnswerQuestions() throws Exception {
        program.set(platform.key("runtime"), "demo").set("runtimes.demo.stepMs", 0);
        serve();

        platform.say("demo file");
        eventually(
                () -> assertThat(files()).isEqualTo(Map.of("demo.txt", "This file is from Laneway's demo agent.\n")));
        awaitFinalTexts("Here is a file.");

        platform.say("demo ask");
        awaitLastText("rm -r build/\nmake all");
        assertThat(buttons()).containsExactly("Approve", "Deny");
        press("Approve");
        awaitLastText("It was approved");

        platform.say("demo choose");
        awaitLastText("Where shall we pretend to go?");
        assertThat(buttons()).containsExactly("1. Lisbon", "2. Porto", "3. Coimbra");
        press("2. Porto");
        awaitLastText("We pretend to go to Porto.");
    }

    private void aLongPasteInAGroupArrivesWholeAndLaterChatterStartsNothing() throws Exception {
        List<String> lines =
                IntStream.range(0, 1000).mapToObj("line %04d"::formatted).toList();
        pasteInGroup(String.join("\n", lines));
        chatterInGroup("never mind");

        assertThat(answerWith("Read.").freshInput()).containsSubsequence(lines).doesNotContain("never mind");
        eventually(() -> assertThat(groupTexts()).containsExactly("Read."));
    }

    /** In the same group, so its turn would be behind any that the chatter had started. */
    private void aReplyToAPhotoBringsThePhoto() throws Exception {
        replyToPhotoInGroup(Picture.png(1), "What is this?");

        assertThat(answerWith("A picture.").images()).containsExactly(Picture.url(Picture.png(1)));
        assertThat(model.requests()).hasSize(2);
    }

    private void anEditReplacesTheTextOfAMessageThatWaits() throws Exception {
        platform.say("start");
        Exchange first = model.next();
        sayAndEdit("at 5", "at 6");
        sayBehindTheOthers("last");
        first.answer("Started.");

        assertThat(answerWith("At six.").freshInput()).isEqualTo("at 6");
        assertThat(answerWith("Done.").freshInput()).isEqualTo("last");
        awaitFinalTexts("Started.", "At six.", "Done.");
    }

    private void aTextFileInUtf16IsSaidToBeUnreadable() throws Exception {
        sendTextFile("Read this.", "Lisbon".getBytes(UTF_16));

        assertThat(answerWith("I cannot.").freshInput())
                .contains("notes.txt (text files that are not saved as UTF-8)")
                .doesNotContain("\0", "\uFFFD");
        awaitLastText("I cannot.");
        assertThat(platform.texts()).anyMatch(text -> text.contains("not saved as UTF-8"));
    }

    private void aQuoteFromAnotherChatReachesTheModel() {
        quoteFromElsewhere("Rain at five", "Is that so?");

        awaitLastText("Is that so?");
        assertThat(model.requests()).anyMatch(request -> request.freshInput().contains("Rain at five"));
    }

    private void aForwardIsMarkedAndIsNoCommand() {
        forward("/new");

        awaitLastText("/new");
        ModelRequest request = model.requests().getLast();
        assertThat(request.freshInput()).containsIgnoringCase("forwarded").contains("/new");
        assertThat(request.transcript()).anyMatch(line -> line.contains("Is that so?"));
    }

    private void boldWorksWithoutSpacesAroundIt() throws Exception {
        platform.say("hello");
        answerWith("**注意：**请看");

        awaitLastText("请看");
        assertThat(lastSource()).isEqualTo(bold("注意：") + "请看");
    }

    private void aClosedIdleConnectionMarksNoReplyAsARepeat() throws Exception {
        platform.say("again");
        Exchange exchange = model.next();
        closeIdleConnections();
        exchange.answer("Second.");

        awaitLastText("Second.");
        admin.awaitIdle();
        assertThat(platform.texts()).hasSize(2).endsWith("Second.");
    }

    private void aReplyArrivesOnceAfterAShortOutage() {
        int attempts = platform.sendTimes().size();
        failSends(502, 2);
        platform.say("outage");

        awaitLastText("re: outage");
        admin.awaitIdle();
        assertThat(platform.texts()).endsWith("Second.", "re: outage");
        assertThat(platform.sendTimes()).hasSize(attempts + 3);
    }

    private void aSlowDownloadHoldsUpOnlyItsOwnChatAndNotItsStop() throws Exception {
        int texts = platform.texts().size();
        Fault<?, ?> download = holdNextDownload();
        platform.sendAlbum("Look.", List.of(Picture.png(1)));
        download.awaitHit();
        sayAsOther("meanwhile");
        platform.say("/stop");

        eventually(() -> assertThat(textsOfOther()).containsExactly("re: meanwhile"));
        eventually(() -> assertThat(platform.texts()).hasSize(texts + 1));
        assertThat(downloads()).as("the first download is still open").isOne();
        assertThat(model.requests()).noneMatch(request -> request.freshInput().contains("Look."));
        download.release();
        awaitLastText("Look.");
    }

    /** Answers the model's next request, and gives that request. */
    ModelRequest answerWith(String text) throws InterruptedException {
        Exchange exchange = model.next();
        exchange.answer(text);
        return exchange.request();
    }

    /** Waits for its admission. A chat's events are handled in order, so those before it have been handled too. */
    void sayBehindTheOthers(String text) {
        platform.say(text);
        eventually(() -> assertThat(admin.events("message.state"))
                .anyMatch(state -> state.path("text").asString("").equals(text)));
    }

    private void awaitLastText(String part) {
        eventually(() -> assertThat(platform.texts()).last().asString().contains(part));
    }
}
