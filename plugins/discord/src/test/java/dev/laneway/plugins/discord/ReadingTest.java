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
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.testkit.FakeChannelContext;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest extends DiscordFixture {
    @BeforeEach
    void start() throws Exception {
        engine.start(channel);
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
        assertThat(awaitMessage(2).quote())
                .contains(new InboundMessage.Quote("Laneway", "It is 42.", sent.messageId(), List.of()));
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
        FakeChannelContext fetching = new FakeChannelContext();
        fetching.answerWith(ReadingTest::fetchFiles);
        discord.on(Endpoint.DOWNLOAD).answer(Answer.error(404, 0, "This content is no longer available."));
        discord.direct(USER)
                .attach("gone.png", "image/png", new byte[1])
                .attach("kept.png", "image/png", new byte[1])
                .send("see");
        Handover.settle(fetching, awaitMessage(1));
        InboundMessage message = fetching.accepted().getFirst();

        assertThat(message.attachments()).extracting(Attachment::name).containsExactly("kept.png");
        assertThat(message.leftOut()).singleElement().asString().endsWith(".png (files that cannot be downloaded)");
    }

    @Test
    void aSlashCommandIsAcknowledgedAtOnceAndConfirmedOnlyWhenStored() throws Exception {
        engine.inbox().holdPuts(true);
        discord.thread(THREAD, USER).send(BOT + " ahead");
        String token = discord.thread(THREAD, USER).slashCommand("queue", "collect cap:5");
        await(() -> discord.commandNote(token).equals(Optional.of(FakeDiscord.THINKING)));
        engine.inbox().holdPuts(false);

        assertThat(awaitTexts(2)).containsExactly("ahead", "/queue collect cap:5");
        assertThat(awaitMessage(2))
                .usingRecursiveComparison()
                .ignoringFields("id", "text", "sentAt")
                .isEqualTo(awaitMessage(1));
        await(() -> discord.commandNote(token).orElse("").startsWith("Received."));
        assertThat(engine.inbox().stored()).noneMatch(event -> event.payload().contains(token));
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
    void aReplyToAPictureHasThePictureAndItsId() throws Exception {
        String picture = discord.channel("8")
                .attach("a.png", "image/png", new byte[] {7})
                .send("");
        discord.channel(USER).replyTo(picture).send(BOT + " what is it?");
        InboundMessage.Quote quote = awaitMessage(2).quote().orElseThrow();

        assertThat(quote.id()).isEqualTo(picture);
        assertThat(quote.attachments().getFirst().bytes()).containsExactly(7);
    }

    @Test
    void aForwardIsMarkedAndKeepsItsFilesAndEmbeds() throws Exception {
        String id = discord.direct(USER)
                .attach("a.png", "image/png", new byte[] {7})
                .with("embeds", List.of(Map.of("title", "Alert", "description", "Disk full")))
                .forward("/new");
        discord.direct(USER).replyTo(id).send("why?");
        InboundMessage forward = awaitMessage(1);

        assertThat(forward.forwardedFrom()).contains("another chat");
        assertThat(forward.text()).isEqualTo("/new\nAlert\nDisk full");
        assertThat(forward.attachments().getFirst().bytes()).containsExactly(7);
        assertThat(awaitMessage(2).quote().orElseThrow())
                .extracting(InboundMessage.Quote::senderName, InboundMessage.Quote::text)
                .containsExactly("another chat", forward.text());
    }

    @Test
    void aVoiceNoteIsKeptForFiltersWithItsTimeAndAttributes() throws Exception {
        String id = discord.channel(USER)
                .attach("voice-message.ogg", "audio/ogg", new byte[] {4})
                .send(BOT);
        InboundMessage message = awaitMessage(1);

        assertThat(message.otherFiles().getFirst().bytes()).containsExactly(4);
        assertThat(FakeDiscord.idAt(message.sentAt().orElseThrow())).isEqualTo(Long.parseLong(id) >> 22 << 22);
        assertThat(message.attributes()).isEqualTo(Map.of("username", "user" + USER, "server", FakeDiscord.GUILD));
    }

    @Test
    void editsAndDeletionsInAThreadNameItsParentAndAPreviewIsNoEdit() throws Exception {
        String first = discord.thread(THREAD, USER).send(BOT + " at 5");
        String second = discord.thread(THREAD, USER).send(BOT + " oops");
        discord.unfurl(THREAD, first);
        discord.edit(THREAD, first, BOT + " at 6");
        discord.delete(THREAD, first, second);
        engine.awaitUntil("the deletions", context -> context.events().size() >= 3);

        InboundMessage edited = ((ChannelEvent.Edited) engine.events().getFirst()).message();
        assertThat(edited.text()).isEqualTo("at 6");
        assertThat(edited).usingRecursiveComparison().ignoringFields("text").isEqualTo(awaitMessage(1));
        assertThat(engine.events().subList(1, 3))
                .containsExactly(
                        new ChannelEvent.Deleted(FakeDiscord.BOT_ID, FakeDiscord.CHANNEL, first),
                        new ChannelEvent.Deleted(FakeDiscord.BOT_ID, FakeDiscord.CHANNEL, second));
    }

    @Test
    void changesWhereNobodyHasAddressedTheBotAreNotStored() throws Exception {
        String chatter = discord.channel(USER).send("chatter");
        discord.edit(FakeDiscord.CHANNEL, chatter, "other chatter");
        discord.delete(FakeDiscord.CHANNEL, chatter);
        discord.channel(USER).send(BOT + " hello");
        awaitMessage(2);

        assertThat(engine.inbox().stored()).hasSize(1);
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
