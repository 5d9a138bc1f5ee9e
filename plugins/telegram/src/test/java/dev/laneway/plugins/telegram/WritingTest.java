package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.BotFile;
import dev.laneway.plugins.telegram.fake.BotMessage;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritingTest extends TelegramFixture {
    private InboundMessage question;

    @BeforeEach
    void receiveAQuestion() throws Exception {
        telegram.direct(USER).send("question");
        question = receiveOne();
    }

    @Test
    void aReplyIsRenderedAndPointsAtItsQuestion() throws Exception {
        assertThat(channel.send(answer(question, "**a** < b"))).isEqualTo(new SendResult.Sent("2"));

        assertThat(telegram.messages(USER)).containsExactly(new BotMessage(USER, 2, 0, 1, "a < b", "<b>a</b> &lt; b"));
        assertThat(telegram.calls("sendMessage").getFirst().parameter("link_preview_options"))
                .contains("\"is_disabled\":true");
    }

    @Test
    void aQuestionThatIsGoneDoesNotFailItsAnswer() throws Exception {
        channel.send(OutboundMessage.builder(question.route("telegram"), "late", "key")
                .inReplyTo("99")
                .build());

        assertThat(telegram.texts(USER)).containsExactly("late");
    }

    @Test
    void generalGetsNoThreadIdAndATopicGetsItsOwnEveryTime() throws Exception {
        telegram.group(FORUM, USER).send("@laneway_bot general");
        telegram.group(FORUM, USER).topic(55).send("@laneway_bot topic");
        List<InboundMessage> asked = receiveAll();
        Route topic = asked.get(2).route("telegram");

        channel.send(answer(asked.get(1), "general"));
        channel.send(answer(asked.get(2), "first"));
        channel.send(OutboundMessage.builder(topic, "second", "key").build());
        channel.typing(topic);

        assertThat(telegram.messages(FORUM)).extracting(BotMessage::topic).containsExactly(0L, 55L, 55L);
        assertThat(telegram.calls("sendChatAction").getFirst().parameter("message_thread_id"))
                .isEqualTo("55");
    }

    @Test
    void aDeletedTopicsReplyIsRefusedAndGoesNowhereElse() throws Exception {
        Route gone = new Route("telegram", "" + FakeTelegram.BOT_ID, "" + USER, "56");

        assertThat(channel.send(OutboundMessage.builder(gone, "lost", "key").build()))
                .isInstanceOf(SendResult.Refused.class);
        assertThat(telegram.calls("sendMessage")).hasSize(1);
    }

    @Test
    void aMarkupErrorMakesThatChunkAlonePlainAndItStillPingsNobody() throws Exception {
        telegram.on("sendMessage")
                .answer(Answer.error(400, "Bad Request: Can't parse entities: unsupported start tag"));

        channel.send(answer(question, "**one** @admin"));
        channel.send(answer(question, "**two**"));

        assertThat(telegram.texts(USER)).containsExactly("**one** @admin", "two");
        assertThat(telegram.calls("sendMessage").get(1).parameter("entities"))
                .contains("\"type\":\"code\"", "\"offset\":8", "\"length\":6");
    }

    @Test
    void aTextThatRenderingWouldLengthenPastTheLimitGoesPlain() throws Exception {
        String markdown = "[a][b] ".repeat(500) + "\n\n[b]: ftp://example.org/file";

        assertThat(channel.send(answer(question, markdown))).isInstanceOf(SendResult.Sent.class);
        assertThat(telegram.texts(USER)).containsExactly(markdown);
        assertThat(telegram.refusals()).isEmpty();
    }

    @Test
    void aLostConfirmationIsUnknownAndIsNotRepeatedBehindTheEnginesBack() throws Exception {
        channel.send(answer(question, "leaves a used connection"));
        telegram.on("sendMessage").resetAfterEffect();

        assertThat(channel.send(answer(question, "once"))).isInstanceOf(SendResult.Unknown.class);
        assertThat(telegram.texts(USER)).containsExactly("leaves a used connection", "once");
    }

    @ParameterizedTest
    @CsvSource({"500, <html>Error</html>", "504, ''", "408, ''", "307, ''", "200, {"})
    void aProxysAnswerIsUnknownAndIsNotRepeatedEither(int status, String body) throws Exception {
        telegram.on("sendMessage")
                .answer(Answer.raw(status, Map.of("Retry-After", "0", "Location", "sendMessage"), body));

        assertThat(channel.send(answer(question, "once"))).isInstanceOf(SendResult.Unknown.class);
        assertThat(telegram.calls("sendMessage")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "502 | <html>Bad Gateway</html>",
                "502 | {\"ok\": false, \"error_code\": 502, \"description\": \"Bad Gateway\"}",
                "503 | ''"
            })
    void aServerThatIsDownPutsTheSendOff(int status, String body) throws Exception {
        telegram.on("sendMessage").answer(Answer.raw(status, Map.of("Retry-After", "0"), body));

        assertThat(channel.send(answer(question, "once"))).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(telegram.calls("sendMessage")).hasSize(1);
    }

    @Test
    void afterASendInDoubtNoneGoesOutUntilTelegramAnswersAgain() throws Exception {
        Answer restart = Answer.error(500, "Internal Server Error: restart");
        telegram.on("sendMessage").answer(restart);
        telegram.on("getMe").times(2).answer(restart);

        assertThat(channel.send(answer(question, "once"))).isInstanceOf(SendResult.Unknown.class);
        assertThat(channel.send(answer(question, "once"))).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(channel.send(answer(question, "once"))).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(channel.send(answer(question, "once"))).isInstanceOf(SendResult.Sent.class);
        assertThat(telegram.calls("sendMessage")).hasSize(2);
    }

    @Test
    void connectionsThatTelegramClosedWhileIdleFailNothing() throws Exception {
        SendResult.Sent first = (SendResult.Sent) channel.send(answer(question, "one"));
        channel.typing(question.route("telegram"));
        telegram.closeIdleConnections();

        assertThat(channel.send(answer(question, "two"))).isInstanceOf(SendResult.Sent.class);
        assertThat(channel.edit(first.messageId(), answer(question, "edited"))).isEqualTo(first);
        assertThat(telegram.texts(USER)).containsExactly("edited", "two");
    }

    @Test
    void onlyAQuotingReplyPointsAtItsQuestion() throws Exception {
        channel.send(OutboundMessage.builder(question.route("telegram"), "hi", "key")
                .inReplyTo(question.id())
                .quoting(false)
                .build());

        assertThat(telegram.messages(USER)).extracting(BotMessage::replyTo).containsExactly(0);
    }

    @Test
    void aPressInATopicIsAcknowledgedOnceItIsStored() throws Exception {
        telegram.group(FORUM, USER).topic(55).send("@laneway_bot do it");
        InboundMessage asked = receiveAll().getLast();
        channel.send(question(asked));
        engine.inbox().holdPuts(true);
        int puts = engine.inbox().puts();
        telegram.press(telegram.messages(FORUM).getFirst(), 8, "Approve");
        engine.awaitUntil("a put", context -> context.inbox().puts() > puts);
        assertThat(telegram.unansweredPresses()).isOne();
        engine.inbox().holdPuts(false);
        InboundMessage press = receiveAll().getLast();

        assertThat(press.route("telegram")).isEqualTo(asked.route("telegram"));
        assertThat(press.sender().id()).isEqualTo("8");
        assertThat(press.isAddressed()).isTrue();
        await(() -> telegram.unansweredPresses() == 0);
        assertThat(channel.send(answer(press, "Approved."))).isInstanceOf(SendResult.Sent.class);
    }

    @Test
    void aFileGoesToItsTopicUnderASafeName() throws Exception {
        telegram.group(FORUM, USER).topic(55).send("@laneway_bot draw");
        Route topic = receiveAll().getLast().route("telegram");
        byte[] content = {0, '\r', '\n', -1};
        for (String name : List.of("../a\"\r\n图.png\\", "x".repeat(300) + ".csv", " ")) {
            channel.sendFile(new OutboundFile(topic, Attachment.of(name, "not a type", content), 4, "key", List.of()));
        }

        assertThat(telegram.files(FORUM))
                .allMatch(file -> file.topic() == 55 && file.content().equals(ByteBuffer.wrap(content)))
                .extracting(BotFile::name)
                .containsExactly(".._a___图.png_", "x".repeat(56) + ".csv", "file");
    }

    @Test
    void aPluginsCommandCannotCostTheMenu() throws Exception {
        engine.addCommand(new ChatCommand("with-dash", "Not a name that Telegram takes", false));
        engine.addCommand(new ChatCommand("wordy", "word ".repeat(100), false));
        restart();

        assertThat(telegram.menu()).contains("stop", "wordy").doesNotContain("with-dash");
    }

    @Test
    void aSendThatFoundNoConnectionMayBeTriedAgain() throws Exception {
        await(telegram::hasOpenPoll);
        telegram.close();
        engine.awaitHealth(Health.Degraded.class);

        SendResult result = channel.send(answer(question, "later"));

        assertThat(result).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(result.toString()).contains("Cannot reach Telegram").doesNotContain(FakeTelegram.SECRET);
    }

    @Test
    void aRateLimitGoesToTheEngineAndSilencesTyping() throws Exception {
        telegram.on("sendMessage").answer(Answer.rateLimited(120));

        assertThat(channel.send(answer(question, "later")))
                .isInstanceOfSatisfying(
                        SendResult.RetryAfter.class,
                        retry -> assertThat(retry.delay()).hasSeconds(120));
        channel.typing(question.route("telegram"));

        assertThat(telegram.calls("sendMessage")).hasSize(1);
        assertThat(telegram.calls("sendChatAction")).isEmpty();
    }

    @Test
    void aChatThatOnlyConfigurationNamesIsReached() throws Exception {
        Route route = Route.of("telegram", "" + USER);

        assertThat(channel.send(OutboundMessage.builder(route, "hi", "key").build()))
                .isInstanceOf(SendResult.Sent.class);
    }

    @Test
    void anotherBotsReplyIsRefused() throws Exception {
        Route route = new Route("telegram", "42", "" + USER, null);

        assertThat(channel.send(OutboundMessage.builder(route, "hi", "key").build()))
                .isInstanceOf(SendResult.Refused.class);
        assertThat(telegram.calls("sendMessage")).isEmpty();
    }

    @Test
    void anEditIsRenderedAndKeepsItsId() throws Exception {
        SendResult.Sent preview = (SendResult.Sent) channel.send(answer(question, "dra"));

        assertThat(channel.edit(preview.messageId(), answer(question, "*draft*")))
                .isEqualTo(preview);
        assertThat(telegram.texts(USER)).containsExactly("draft");
    }

    @Test
    void aReceiptReplacesTheOneBefore() throws Exception {
        Route route = question.route("telegram");

        channel.mark(route, question.id(), Receipt.WAITING);
        assertThat(telegram.reaction(USER, 1)).contains("👀");
        channel.mark(route, question.id(), Receipt.STEERED);
        assertThat(telegram.reaction(USER, 1)).contains("👍");
        channel.mark(route, question.id(), Receipt.NONE);
        assertThat(telegram.reaction(USER, 1)).isEmpty();
    }
}
