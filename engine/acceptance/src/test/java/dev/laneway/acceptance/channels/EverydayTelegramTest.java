package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.BotFile;
import dev.laneway.plugins.telegram.fake.BotMessage;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class EverydayTelegramTest extends EverydayChat<Telegram> {
    private static final long GROUP = -1001234567890L;
    private static final long OTHER = Long.parseLong(OTHER_USER);

    private final FakeTelegram telegram = platform.fake();

    EverydayTelegramTest() throws IOException {
        super(new Telegram(new FakeTelegram()));
    }

    @Test
    void anUpdateThatCannotBeParsedIsListedAndBlocksNoOther() throws Exception {
        echo();
        serve();
        telegram.rawUpdate("{\"message\": {\"message_id\": \"seven\", \"chat\": []}}");
        platform.say("hello");
        awaitFinalTexts("re: hello");
        eventually(() -> assertThat(admin.call("inbox.list", Map.of())
                        .at("/events/0/setAside")
                        .asBoolean(false))
                .isTrue());

        assertThat(program.run("inbox", "list")).contains("set aside");
        program.run("inbox", "discard", "--all");
        assertThat(program.run("inbox", "list")).contains("The inbox is empty.");
    }

    @Override
    void pasteInGroup(String text) {
        telegram.group(GROUP, Telegram.CHAT).paste("@laneway_bot " + text);
    }

    @Override
    void chatterInGroup(String text) {
        telegram.group(GROUP, Telegram.CHAT).send(text);
    }

    @Override
    List<String> groupTexts() {
        return telegram.texts(GROUP);
    }

    @Override
    void replyToPhotoInGroup(byte[] photo, String text) {
        int id = telegram.group(GROUP, OTHER).photo(photo).send();
        telegram.group(GROUP, Telegram.CHAT).replyTo(id).send("@laneway_bot " + text);
    }

    @Override
    void quoteFromElsewhere(String quoted, String text) {
        telegram.direct(Telegram.CHAT).quoteFromElsewhere("Weather", quoted).send(text);
    }

    @Override
    void forward(String text) {
        telegram.direct(Telegram.CHAT).forwardedFrom("Somebody").send(text);
    }

    @Override
    void sayAndEdit(String text, String edited) {
        telegram.edit(Telegram.CHAT, telegram.direct(Telegram.CHAT).send(text), edited);
    }

    @Override
    void sendTextFile(String caption, byte[] content) {
        telegram.direct(Telegram.CHAT)
                .document("notes.txt", "text/plain", content)
                .send(caption);
    }

    @Override
    String bold(String text) {
        return "<b>" + text + "</b>";
    }

    @Override
    String lastSource() {
        return last().source();
    }

    @Override
    void failSends(int status, int count) {
        telegram.on("sendMessage").times(count).answer(Answer.raw(status, Map.of(), "<html>Bad Gateway</html>"));
    }

    @Override
    Fault<?, ?> holdNextDownload() {
        return telegram.on("file").hold();
    }

    @Override
    int downloads() {
        return telegram.calls("file").size();
    }

    @Override
    void sayAsOther(String text) {
        telegram.direct(OTHER).send(text);
    }

    @Override
    List<String> textsOfOther() {
        return telegram.texts(OTHER);
    }

    @Override
    void closeIdleConnections() throws IOException {
        telegram.closeIdleConnections();
    }

    @Override
    List<String> buttons() {
        return telegram.buttons(last());
    }

    @Override
    void press(String label) {
        telegram.press(last(), Telegram.CHAT, label);
        eventually(() -> assertThat(telegram.unansweredPresses()).isZero());
    }

    @Override
    Map<String, String> files() {
        return telegram.files(Telegram.CHAT).stream()
                .collect(Collectors.toMap(
                        BotFile::name,
                        file -> UTF_8.decode(file.content().duplicate()).toString()));
    }

    private BotMessage last() {
        return telegram.messages(Telegram.CHAT).getLast();
    }
}
