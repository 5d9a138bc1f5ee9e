package dev.laneway.plugins.discord;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.Call;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest extends DiscordFixture {
    @BeforeEach
    void start() throws Exception {
        channel.start(engine);
    }

    @Test
    void directChatsChannelsAndThreadsHaveTheirOwnRoutes() throws Exception {
        discord.direct(USER).send("direct");
        InboundMessage direct = awaitMessage(1);
        discord.channel(USER).send("channel");
        InboundMessage inChannel = awaitMessage(2);
        discord.thread(THREAD, USER).send("thread");
        InboundMessage inThread = awaitMessage(3);

        assertThat(direct.route("discord")).isEqualTo(route(DIRECT, null));
        assertThat(direct.sender()).isEqualTo(new Sender(USER, "user" + USER));
        assertThat(direct.isGroup()).isFalse();
        assertThat(inChannel.route("discord")).isEqualTo(route(FakeDiscord.CHANNEL, null));
        assertThat(inThread.route("discord")).isEqualTo(route(FakeDiscord.CHANNEL, THREAD));
        assertThat(inThread.groupAliases()).containsExactly(FakeDiscord.GUILD);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/status | false | /status",
                BOT + " /queue collect | true | /queue collect",
                "<@!" + FakeDiscord.BOT_ID + ">, hi | true | hi",
                "<@&" + FakeDiscord.BOT_ROLE + "> hi | true | hi",
                "<@&12> hi | false | <@&12> hi",
                "<@12> ask " + BOT + " | true | @user12 ask @Laneway",
                BOT + " | true | @Laneway"
            })
    void inAServerOnlyMentionsAreAddressed(String typed, boolean addressed, String text) throws Exception {
        discord.channel(USER).send(typed);

        assertThat(awaitMessage(1).isAddressed()).isEqualTo(addressed);
        assertThat(awaitMessage(1).text()).isEqualTo(text);
    }

    @Test
    void aReplyToTheBotIsAddressedAndQuoted() throws Exception {
        discord.channel(USER).send(BOT + " what?");
        SendResult.Sent sent = (SendResult.Sent) channel.send(answer(awaitMessage(1), "It is 42.", "key"));
        discord.channel(USER).replyTo(sent.messageId()).send("why?");

        assertThat(awaitMessage(2).isAddressed()).isTrue();
        assertThat(awaitMessage(2).quote()).contains(new InboundMessage.Quote("Laneway", "It is 42."));
    }

    @Test
    void botsWebhooksNoticesAndMalformedEventsBlockNothing() throws Exception {
        discord.channel(USER)
                .with("author", Map.of("id", "8", "username", "other", "bot", true))
                .send(BOT + " from a bot");
        discord.channel(USER).with("webhook_id", "9").send(BOT + " from a webhook");
        discord.channel(USER).with("type", 18).send("a thread was created");
        discord.rawEvent("MESSAGE_CREATE", "{\"type\": 0, \"id\": \"seven\"}");
        discord.rawEvent("MESSAGE_CREATE", "{\"type\": 999, \"channel_id\": \"" + FakeDiscord.CHANNEL + "\"}");
        discord.channel(USER).send(BOT + " fine");

        assertThat(awaitTexts(1)).containsExactly("fine");
        assertThat(log.entries()).anyMatch(line -> line.contains("Skipped a malformed"));
    }

    @Test
    void filesAreFetchedOnDemandAndWithoutTheToken() throws Exception {
        discord.direct(USER)
                .attach("a.txt", "text/plain; charset=utf-8", new byte[] {'x'})
                .attach("b.zip", "application/zip", new byte[1])
                .send("see");
        InboundMessage message = awaitMessage(1);

        assertThat(discord.calls(Endpoint.DOWNLOAD)).isEmpty();
        assertThat(message.unsupported()).contains("files other than images, PDFs and text");
        assertThat(message.attachments().getFirst().bytes()).containsExactly('x');
        assertThat(discord.calls(Endpoint.DOWNLOAD))
                .extracting(Call::authorized)
                .containsExactly(false);
    }

    @Test
    void aFileThatIsGoneIsGivenUpAndTheOthersAreKept() throws Exception {
        engine.answerWith(ReadingTest::fetchFiles);
        discord.on(Endpoint.DOWNLOAD).answer(Answer.error(404, 0, "This content is no longer available."));
        discord.direct(USER)
                .attach("gone.png", "image/png", new byte[1])
                .attach("kept.png", "image/png", new byte[1])
                .send("see");

        assertThat(awaitMessage(1).attachments()).extracting(Attachment::name).containsExactly("kept.png");
        assertThat(awaitMessage(1).unsupported()).contains("files that cannot be downloaded");
        assertThat(awaitMessage(1).leftOut())
                .singleElement()
                .asString()
                .endsWith(".png (files that cannot be downloaded)");
    }

    @Test
    void aSlashCommandIsAcknowledgedAtOnceAndConfirmedOnlyWhenStored() throws Exception {
        engine.answerWith(message -> new Admission.TryLater("full"));
        discord.thread(THREAD, USER).send(BOT + " ahead");
        String token = discord.thread(THREAD, USER).slashCommand("queue", "collect cap:5");
        await(() -> discord.commandNote(token).equals(Optional.of(FakeDiscord.THINKING)));
        engine.answerWith(message -> new Admission.Accepted());

        assertThat(awaitTexts(2)).containsExactly("ahead", "/queue collect cap:5");
        assertThat(awaitMessage(2))
                .usingRecursiveComparison()
                .ignoringFields("id", "text")
                .isEqualTo(awaitMessage(1));
        await(() -> discord.commandNote(token).equals(Optional.of("Received.")));
    }

    @Test
    void aSlashCommandIsAnsweredWithAnOrdinaryMessageAndGetsNoReaction() throws Exception {
        discord.direct(USER).slashCommand("status", "");
        InboundMessage command = awaitMessage(1);
        channel.send(answer(command, "Idle.", "key"));
        channel.mark(command.route("discord"), command.id(), ReceiptChannel.Receipt.WAITING);

        assertThat(command.text()).isEqualTo("/status");
        assertThat(discord.texts(DIRECT)).containsExactly("Idle.");
        assertThat(discord.calls(Endpoint.ADD_REACTION)).isEmpty();
    }

    @Test
    void aStrangersSlashCommandDoesNotThinkForEver() {
        engine.answerNext(new Admission.Ignored("stranger"));
        String token = discord.channel(USER).slashCommand("stop", "");

        await(() -> discord.commandNote(token).orElse("").contains("no commands from you"));
    }

    private static Route route(String chat, String thread) {
        return new Route("discord", FakeDiscord.BOT_ID, chat, thread);
    }

    private static Admission fetchFiles(InboundMessage message) {
        try {
            for (Attachment file : message.attachments()) {
                assertThat(file.bytes()).isNotEmpty();
            }
            return new Admission.Accepted();
        } catch (IOException e) {
            return new Admission.TryLater(e.getMessage());
        }
    }
}
