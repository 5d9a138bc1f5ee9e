package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.BotMessage;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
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
    @CsvSource({"502, <html>Bad Gateway</html>", "503, ''", "408, ''", "307, ''", "200, {"})
    void aProxysAnswerIsUnknownAndIsNotRepeatedEither(int status, String body) throws Exception {
        telegram.on("sendMessage")
                .answer(Answer.raw(status, Map.of("Retry-After", "0", "Location", "sendMessage"), body));

        assertThat(channel.send(answer(question, "once"))).isInstanceOf(SendResult.Unknown.class);
        assertThat(telegram.calls("sendMessage")).hasSize(1);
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
    void anEditReplacesTheTextAndOneThatChangesNothingCountsAsSent() throws Exception {
        SendResult.Sent preview = (SendResult.Sent) channel.send(answer(question, "dra"));

        assertThat(channel.edit(preview.messageId(), answer(question, "*draft*")))
                .isEqualTo(preview);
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
