package dev.laneway.plugins.discord;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.BotFile;
import dev.laneway.plugins.discord.fake.BotMessage;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritingTest extends DiscordFixture {
    private InboundMessage question;

    @BeforeEach
    void receiveAQuestion() throws Exception {
        engine.start(channel);
        discord.thread(THREAD, USER).send(BOT + " question");
        question = awaitMessage(1);
    }

    @Test
    void aReplyAndItsTypingGoToTheThread() throws Exception {
        channel.typing(question.route("discord"));
        SendResult.Sent sent = (SendResult.Sent) send("**answer**", "key");

        assertThat(discord.messages(THREAD))
                .containsExactly(new BotMessage(sent.messageId(), question.id(), "**answer**"));
        assertThat(discord.calls(Endpoint.TYPING).getFirst().ids()).containsExactly(THREAD);
    }

    @Test
    void neitherACreateNorAnEditPingsAnybody() throws Exception {
        SendResult.Sent sent = (SendResult.Sent) send("@everyone <@&12>", "key");
        channel.edit(sent.messageId(), answer(question, "@here <@12>", "key"));

        assertThat(discord.texts(THREAD)).containsExactly("@here <@12>");
        assertThat(discord.pings()).isEmpty();
    }

    @Test
    void aTableBecomesCodeUnlessThatWouldNotFit() throws Exception {
        String table = "| a |\n|---|\n| 1 |";
        String full = table + "\n" + "x".repeat(channel.maxTextLength() - table.length() - 1);
        send(table, "one");
        send(full, "two");

        assertThat(discord.texts(THREAD)).containsExactly("```\n" + table + "\n```", full);
        assertThat(channel.formattedLength(full)).isGreaterThan(channel.maxTextLength());
    }

    @Test
    void aLostConfirmationIsUnknownAndItsRepeatAfterARestartPostsNothing() throws Exception {
        discord.on(Endpoint.CREATE_MESSAGE).resetAfterEffect();

        assertThat(send("once", "key")).isInstanceOf(SendResult.Unknown.class);
        assertThat(discord.calls(Endpoint.CREATE_MESSAGE)).hasSize(1);

        engine.stop(channel);
        startAnew();
        assertThat(send("once", "key")).isInstanceOf(SendResult.Sent.class);
        assertThat(discord.texts(THREAD)).containsExactly("once");
    }

    @ParameterizedTest
    @CsvSource({"500, <html>Error</html>", "504, ''", "200, {"})
    void aProxysAnswerIsUnknownAndIsNotRepeated(int status, String body) throws Exception {
        discord.on(Endpoint.CREATE_MESSAGE).answer(Answer.raw(status, Map.of("Retry-After", "0"), body));

        assertThat(send("once", "key")).isInstanceOf(SendResult.Unknown.class);
        assertThat(discord.calls(Endpoint.CREATE_MESSAGE)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"502, <html>Bad Gateway</html>", "503, ''"})
    void aServerThatIsDownPutsTheSendOff(int status, String body) throws Exception {
        discord.on(Endpoint.CREATE_MESSAGE).answer(Answer.raw(status, Map.of("Retry-After", "1"), body));

        assertThat(send("once", "key")).isInstanceOf(SendResult.RetryAfter.class);
    }

    @Test
    void onlyAQuotingReplyPointsAtItsQuestion() throws Exception {
        channel.send(OutboundMessage.builder(question.route("discord"), "hi", "key")
                .inReplyTo(question.id())
                .quoting(false)
                .build());

        assertThat(discord.messages(THREAD)).extracting(BotMessage::replyTo).containsExactly("");
    }

    @Test
    void aFileWhoseConfirmationWasLostIsPostedOnce() throws Exception {
        byte[] content = {0, '\r', '\n', -1};
        OutboundFile file = new OutboundFile(
                question.route("discord"), Attachment.of("a/\"图.png", "image/png", content), 4, "key", List.of());
        discord.on(Endpoint.CREATE_MESSAGE).resetAfterEffect();

        assertThat(channel.sendFile(file)).isInstanceOf(SendResult.Unknown.class);
        assertThat(channel.sendFile(file)).isInstanceOf(SendResult.Sent.class);
        assertThat(discord.files(THREAD)).containsExactly(new BotFile("a__图.png", ByteBuffer.wrap(content)));
    }

    @Test
    void aPressIsAcknowledgedThoughTheInboxIsSlow() throws Exception {
        SendResult.Sent sent =
                (SendResult.Sent) channel.send(OutboundMessage.builder(question.route("discord"), "May I?", "key")
                        .buttons(List.of(new Button("Approve", "/approve 7")))
                        .build());
        engine.inbox().holdPuts(true);
        discord.thread(THREAD, "8").press(sent.messageId(), "Approve");
        await(() -> discord.unacknowledgedInteractions() == 0);
        engine.inbox().holdPuts(false);

        assertThat(awaitMessage(2).text()).isEqualTo("/approve 7");
        assertThat(awaitMessage(2).sender().id()).isEqualTo("8");
        assertThat(awaitMessage(2).route("discord")).isEqualTo(question.route("discord"));
        assertThat(discord.refusals()).isEmpty();
    }

    @Test
    void aSendThatFoundNoConnectionMayBeTriedAgain() throws Exception {
        discord.on(Endpoint.TYPING).times(10).answer(Answer.raw(204, Map.of("Connection", "close"), ""));
        for (int pooledConnection = 0; pooledConnection < 5; pooledConnection++) {
            channel.typing(question.route("discord"));
        }
        discord.stopRestApi();

        assertThat(send("later", "key"))
                .isInstanceOfSatisfying(
                        SendResult.RetryAfter.class,
                        retry -> assertThat(retry.detail()).contains("Cannot reach Discord"));
    }

    @Test
    void aLongRateLimitGoesToTheEngineAndIsNotRunIntoAgain() throws Exception {
        discord.on(Endpoint.CREATE_MESSAGE).answer(Answer.rateLimited(120.5, false));

        assertThat(send("later", "key"))
                .isInstanceOfSatisfying(
                        SendResult.RetryAfter.class,
                        retry -> assertThat(retry.delay()).hasMillis(120_500));
        assertThat(send("later", "key")).isInstanceOf(SendResult.RetryAfter.class);
        channel.typing(question.route("discord"));

        assertThat(discord.calls(Endpoint.CREATE_MESSAGE)).hasSize(1);
        assertThat(discord.calls(Endpoint.TYPING)).hasSize(1);
    }

    @Test
    void aGlobalRateLimitHoldsEveryRoute() throws Exception {
        discord.on(Endpoint.CREATE_MESSAGE).answer(Answer.rateLimited(120, true));
        send("later", "key");

        assertThatThrownBy(() -> channel.typing(question.route("discord"))).hasMessageContaining("rate limit");
        assertThat(discord.calls(Endpoint.TYPING)).isEmpty();
    }

    @Test
    void theRateLimitHeadersAreFollowed() throws Exception {
        discord.limitRate(Endpoint.CREATE_MESSAGE, Duration.ofMillis(300));
        send("one", "one");
        send("two", "two");

        assertThat(discord.texts(THREAD)).containsExactly("one", "two");
        assertThat(discord.refusals()).isEmpty();
    }

    @Test
    void withoutTheHistoryPermissionTheAnswerIsNoReply() throws Exception {
        discord.on(Endpoint.CREATE_MESSAGE)
                .answer(Answer.error(400, 160_002, "Cannot reply without permission to read history"));
        send("answer", "key");

        assertThat(discord.messages(THREAD)).extracting(BotMessage::replyTo).containsExactly("");
    }

    @Test
    void aLockedThreadsReplyIsRefusedAndGoesNowhereElse() throws Exception {
        discord.on(Endpoint.CREATE_MESSAGE).answer(Answer.error(403, 160_005, "Thread is locked"));

        assertThat(send("answer", "key")).isEqualTo(new SendResult.Refused("Discord answered 403: Thread is locked"));
        assertThat(discord.calls(Endpoint.CREATE_MESSAGE)).hasSize(1);
    }

    @Test
    void aChatThatOnlyConfigurationNamesIsReached() throws Exception {
        Route route = Route.of("discord", FakeDiscord.CHANNEL);

        assertThat(channel.send(OutboundMessage.builder(route, "hi", "key").build()))
                .isInstanceOf(SendResult.Sent.class);
    }

    @Test
    void anotherBotsReplyIsRefused() throws Exception {
        Route route = new Route("discord", "42", FakeDiscord.CHANNEL, null);

        assertThat(channel.send(OutboundMessage.builder(route, "hi", "key").build()))
                .isInstanceOf(SendResult.Refused.class);
    }

    @Test
    void aReceiptReplacesTheOneBefore() throws Exception {
        Route route = question.route("discord");

        channel.mark(route, question.id(), Receipt.WAITING);
        assertThat(discord.reactions(question.id())).containsExactly("👀");
        channel.mark(route, question.id(), Receipt.STEERED);
        assertThat(discord.reactions(question.id())).containsExactly("👍");
        channel.mark(route, question.id(), Receipt.NONE);
        assertThat(discord.reactions(question.id())).isEmpty();
    }

    private SendResult send(String text, String key) throws InterruptedException {
        return channel.send(answer(question, text, key));
    }
}
