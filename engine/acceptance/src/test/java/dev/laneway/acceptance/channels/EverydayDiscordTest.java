package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.BotFile;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class EverydayDiscordTest extends EverydayChat<Discord> {
    private static final String BOT = "<@" + FakeDiscord.BOT_ID + "> ";

    private final FakeDiscord discord = platform.fake();

    EverydayDiscordTest() throws IOException {
        super(new Discord(new FakeDiscord()));
    }

    @Test
    void aDeletionCancelsAMessageThatWaits() throws Exception {
        serve();
        platform.say("start");
        Exchange first = model.next();
        discord.delete(platform.chat(), discord.direct(Platform.USER).send("oops"));
        sayBehindTheOthers("last");
        first.answer("Started.");

        assertThat(model.next().request().freshInput()).isEqualTo("last");
    }

    /** Discord's apps do not split a long paste. They make a file of it. */
    @Override
    void pasteInGroup(String text) {
        discord.channel(Platform.USER)
                .attach("message.txt", "text/plain; charset=utf-8", text.getBytes(UTF_8))
                .send(BOT + "see");
    }

    @Override
    void chatterInGroup(String text) {
        discord.channel(Platform.USER).send(text);
    }

    @Override
    List<String> groupTexts() {
        return discord.texts(FakeDiscord.CHANNEL);
    }

    @Override
    void replyToPhotoInGroup(byte[] photo, String text) {
        String id = discord.channel(OTHER_USER)
                .attach("photo.png", "image/png", photo)
                .send("");
        discord.channel(Platform.USER).replyTo(id).send(BOT + text);
    }

    /** A reply cannot cross channels on Discord. Its apps send a forward, and the comment after it. */
    @Override
    void quoteFromElsewhere(String quoted, String text) {
        forward(quoted);
        platform.say(text);
    }

    @Override
    void forward(String text) {
        discord.direct(Platform.USER).forward(text);
    }

    @Override
    void sayAndEdit(String text, String edited) {
        discord.edit(platform.chat(), discord.direct(Platform.USER).send(text), edited);
    }

    @Override
    void sendTextFile(String caption, byte[] content) {
        discord.direct(Platform.USER).attach("notes.txt", "text/plain", content).send(caption);
    }

    /** Discord's apps draw the Markdown themselves. */
    @Override
    String bold(String text) {
        return "**" + text + "**";
    }

    @Override
    String lastSource() {
        return platform.texts().getLast();
    }

    @Override
    void failSends(int status, int count) {
        discord.on(Endpoint.CREATE_MESSAGE).times(count).answer(Answer.raw(status, Map.of(), "Bad Gateway"));
    }

    @Override
    Fault<?, ?> holdNextDownload() {
        return discord.on(Endpoint.DOWNLOAD).hold();
    }

    @Override
    int downloads() {
        return discord.calls(Endpoint.DOWNLOAD).size();
    }

    @Override
    void sayAsOther(String text) {
        discord.direct(OTHER_USER).send(text);
    }

    @Override
    List<String> textsOfOther() {
        return discord.texts(FakeDiscord.directChannel(OTHER_USER));
    }

    /** To a client, a connection that breaks under a request is the same as one that was closed just before. */
    @Override
    void closeIdleConnections() {
        discord.on(Endpoint.CREATE_MESSAGE).reset();
    }

    @Override
    List<String> buttons() {
        return discord.buttons(platform.chat(), lastId());
    }

    @Override
    void press(String label) {
        discord.direct(Platform.USER).press(lastId(), label);
        eventually(() -> assertThat(discord.unacknowledgedInteractions()).isZero());
    }

    @Override
    Map<String, String> files() {
        return discord.files(platform.chat()).stream()
                .collect(Collectors.toMap(
                        BotFile::name,
                        file -> UTF_8.decode(file.content().duplicate()).toString()));
    }

    private String lastId() {
        return discord.messages(platform.chat()).getLast().id();
    }
}
