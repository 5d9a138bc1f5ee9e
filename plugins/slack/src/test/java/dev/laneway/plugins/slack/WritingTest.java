package dev.laneway.plugins.slack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.slack.fake.Answer;
import dev.laneway.plugins.slack.fake.FakeSlack;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WritingTest extends SlackFixture {
    private InboundMessage question;

    @BeforeEach
    void start() throws Exception {
        engine.start(channel);
        slack.direct(USER).send("hello");
        question = awaitMessage(1);
    }

    private SendResult send(String text) throws InterruptedException {
        return channel.send(answer(question, text).build());
    }

    @Test
    void markdownBecomesSlacksMarkup() throws Exception {
        send("# Plan\n\n- **a** & *b*\n- [docs](https://a.example/x_(y)?a=1&b=2), https://b.example.\n\n"
                + "| a |\n|-|\n| https://c.example <b> |");

        assertThat(slack.calls("chat.postMessage").getFirst().get("text"))
                .isEqualTo("*Plan*\n\n• *a* &amp; _b_\n• docs (<https://a.example/x_(y)?a=1&amp;b=2>),"
                        + " <https://b.example>.\n\n```\n| a |\n|-|\n| https://c.example &lt;b&gt; |\n```");
    }

    @Test
    void noTextPingsInAPostAnEditOrAQuestion() throws Exception {
        String text = "<!channel> @here <@U8> &lt;!everyone&gt; [a](!channel) `<!here>` https://a.example><!channel>";
        String id = ((SendResult.Sent) send(text)).messageId();
        channel.edit(id, answer(question, text).build());
        channel.send(answer(question, text)
                .buttons(List.of(new Button("Yes", "/approve 1")))
                .build());

        assertThat(slack.refusals()).isEmpty();
        assertThat(slack.texts(DIRECT)).hasSize(2).allMatch(shown -> shown.startsWith("<!channel> @here <@U8>"));
    }

    @Test
    void theLongestTextFitsAnEditAndASection() throws Exception {
        String id = ((SendResult.Sent) send("preview")).messageId();
        for (String text : List.of("語".repeat(1333), "a".repeat(3000), "&".repeat(600))) {
            assertThat(channel.formattedLength(text)).isEqualTo(channel.maxTextLength());
            channel.edit(
                    id,
                    answer(question, text)
                            .buttons(List.of(new Button("Yes", "/approve 1")))
                            .build());
        }

        assertThat(slack.refusals()).isEmpty();
    }

    @Test
    void aRateLimitIsWaitedOutInItsChannelAlone() throws Exception {
        slack.on("chat.postMessage").answer(Answer.rateLimited(600));

        assertThat(((SendResult.RetryAfter) send("one")).delay()).hasSeconds(600);
        assertThat(send("two")).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(slack.calls("chat.postMessage")).hasSize(1);
        assertThat(channel.send(OutboundMessage.builder(Route.of("slack", FakeSlack.CHANNEL), "three", "key")
                        .build()))
                .isInstanceOf(SendResult.Sent.class);
    }

    @Test
    void aLostAnswerIsUnknownAndIsNotSentAgain() throws Exception {
        slack.on("chat.postMessage").resetAfterEffect();

        assertThat(send("once")).isInstanceOf(SendResult.Unknown.class);
        assertThat(slack.texts(DIRECT)).containsExactly("once");
    }

    @Test
    void eachErrorSaysWhatMayFollow() throws Exception {
        slack.on("chat.postMessage").answer(Answer.error("not_in_channel"));
        slack.on("chat.postMessage").answer(Answer.error("service_unavailable"));
        slack.on("chat.postMessage").answer(Answer.error("fatal_error"));
        slack.on("chat.postMessage").answer(Answer.loginPage());

        assertThat(send("a"))
                .isEqualTo(new SendResult.Refused("Slack refused: not_in_channel. Invite the bot to the channel."));
        assertThat(send("b")).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(send("c")).isInstanceOf(SendResult.Unknown.class);
        assertThat(send("d")).isInstanceOf(SendResult.Unknown.class);
    }

    @Test
    void aRevokedTokenFailsTheChannel() throws Exception {
        slack.on("chat.postMessage").answer(Answer.error("is_archived"));
        slack.on("chat.postMessage").answer(Answer.error("token_revoked"));

        send("a");
        assertThat(engine.health()).isEmpty();
        assertThat(send("b")).isInstanceOf(SendResult.Refused.class);
        assertThat(engine.health())
                .singleElement()
                .isInstanceOfSatisfying(
                        Health.Failed.class,
                        failed -> assertThat(failed.detail()).contains("channels.slack.botToken (token_revoked)"));
    }

    @Test
    void anUploadThatBreaksOffIsNotInDoubt() throws Exception {
        slack.on("upload").resetAfterEffect();
        Attachment file = Attachment.of("a.txt", "text/plain", new byte[1]);

        assertThat(channel.sendFile(new OutboundFile(question.route("slack"), file, 1, "key", List.of())))
                .isInstanceOf(SendResult.RetryAfter.class);
        assertThat(slack.files(DIRECT)).isEmpty();
    }

    @Test
    void aPressInAThreadComesFromThatThread() throws Exception {
        slack.direct(USER).inThread(question.id()).send("here");
        InboundMessage inThread = awaitMessage(2);
        channel.send(answer(inThread, "May I?")
                .buttons(List.of(new Button("Yes", "/approve 1")))
                .build());
        slack.press(DIRECT, USER, "Yes");

        assertThat(awaitMessage(3).route("slack")).isEqualTo(inThread.route("slack"));
        assertThat(awaitMessage(3).text()).isEqualTo("/approve 1");
    }
}
