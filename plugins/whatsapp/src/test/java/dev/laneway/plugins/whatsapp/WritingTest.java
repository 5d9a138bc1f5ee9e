package dev.laneway.plugins.whatsapp;

import static dev.laneway.plugins.whatsapp.fake.FakeWhatsapp.GROUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.whatsapp.fake.Answer;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.plugins.whatsapp.fake.Media;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WritingTest extends WhatsappFixture {
    @Test
    void markdownBecomesWhatsAppsMarks() throws Exception {
        send("# Title\n\n**bold**, *slanted*, ~~gone~~, `a*b` and [docs](https://example.org/a_b)");

        assertThat(whatsapp.texts(USER))
                .containsExactly("*Title*\n\n*bold*, _slanted_, ~gone~, `a*b` and docs (https://example.org/a_b)");
    }

    @Test
    void aNumberMayBeWrittenAsPeopleDo() throws Exception {
        channel.send(reply("+1 (555) 010-4711", "hello").build());

        assertThat(whatsapp.texts(USER)).containsExactly("hello");
    }

    @Test
    void onlyAReplyThatIsQuotingNamesItsMessage() throws Exception {
        String id = receive(whatsapp.from(USER).text("hello")).id();

        channel.send(reply(USER, "one").inReplyTo(id).build());
        channel.send(reply(USER, "two").inReplyTo(id).quoting(false).build());

        assertThat(whatsapp.messages(USER))
                .map(message -> message.post().at("/context/message_id").asString(""))
                .containsExactly(id, "");
    }

    @Test
    void aQuestionWhoseButtonsMetaWouldRefuseGoesAsText() throws Exception {
        Button yes = new Button("Approve", "/approve a");

        channel.send(reply(USER, "a".repeat(1024)).buttons(List.of(yes)).build());
        channel.send(reply(USER, "a".repeat(1025)).buttons(List.of(yes)).build());
        channel.send(reply(USER, "Twins?").buttons(List.of(yes, yes)).build());
        channel.send(reply(GROUP, "Anybody?").buttons(List.of(yes)).build());

        assertThat(whatsapp.messages(USER))
                .map(message -> message.buttons().size())
                .containsExactly(1, 0, 0);
        assertThat(whatsapp.texts(GROUP)).containsExactly("Anybody?");
    }

    @Test
    void aGroupGetsNeitherTypingNorReactions() throws Exception {
        InboundMessage message = receive(whatsapp.from(USER).inGroup().text("/status"));

        channel.typing(message.route("whatsapp"));
        channel.mark(message.route("whatsapp"), message.id(), Receipt.WAITING);

        assertThat(whatsapp.calls("read")).isEmpty();
        assertThat(whatsapp.calls("reaction")).isEmpty();
    }

    @Test
    void eachFileGoesUnderATypeThatMetaTakes() throws Exception {
        sendFile("chart.PNG", 10);
        sendFile("huge.png", 6 << 20);
        sendFile("paper.pdf", 10);
        sendFile("data.csv", 10);

        assertThat(whatsapp.files(USER))
                .map(Media::type)
                .containsExactly("image/png", "text/plain", "application/pdf", "text/plain");
        assertThat(whatsapp.calls("document"))
                .map(call -> call.body().at("/document/filename").asString())
                .containsExactly("huge.png", "paper.pdf", "data.csv");
    }

    @Test
    void aLostUploadIsRepeatedAndALostMessageIsInDoubt() throws Exception {
        whatsapp.on("upload").resetAfterEffect();
        whatsapp.on("document").resetAfterEffect();

        assertThat(sendFile("a.txt", 1)).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(sendFile("a.txt", 1)).isInstanceOf(SendResult.Unknown.class);
        assertThat(whatsapp.files(USER)).hasSize(1);
    }

    @Test
    void theCodeDecidesWhetherToWaitWhateverTheStatus() throws Exception {
        for (var pause :
                Map.of(4, 60, 80007, 60, 130429, 1, 131016, 5, 131056, 6).entrySet()) {
            whatsapp.on("text").answer(Answer.error(pause.getKey() == 131016 ? 500 : 400, pause.getKey(), "Wait"));
            assertThat(send("hello"))
                    .isInstanceOfSatisfying(
                            SendResult.RetryAfter.class,
                            retry -> assertThat(retry.delay()).isEqualTo(Duration.ofSeconds(pause.getValue())));
        }
        for (int code : List.of(131026, 131030, 131047)) {
            whatsapp.on("text").answer(Answer.error(400, code, "Never"));
            assertThat(send("hello"))
                    .isInstanceOf(SendResult.Refused.class)
                    .asString()
                    .contains("Details of " + code);
        }
    }

    @Test
    void typingAndReactionsGiveWayUnderARateLimit() throws Exception {
        InboundMessage message = receive(whatsapp.from(USER).text("hello"));
        whatsapp.on("text").answer(Answer.error(400, 80007, "Rate limit"));
        send("hello");

        channel.typing(message.route("whatsapp"));
        channel.mark(message.route("whatsapp"), message.id(), Receipt.WAITING);

        assertThat(whatsapp.seesTyping(USER)).isFalse();
        assertThat(whatsapp.reaction(message.id())).isEmpty();
    }

    @Test
    void aSuccessWithoutAnIdIsInDoubt() throws Exception {
        whatsapp.on("text").answer(Answer.page(200));
        whatsapp.on("text").answer(Answer.json(200, Map.of()));

        assertThat(List.of(send("one"), send("two"))).hasOnlyElementsOfType(SendResult.Unknown.class);
    }

    @Test
    void afterALostAnswerSendsWaitUntilMetaAnswersAgain() throws Exception {
        whatsapp.on("text").resetAfterEffect();
        whatsapp.on("number").answer(Answer.page(500));

        assertThat(send("one")).isInstanceOf(SendResult.Unknown.class);
        assertThat(send("two")).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(context.health().getLast()).isInstanceOf(Health.Degraded.class);
        assertThat(send("two")).isInstanceOf(SendResult.Sent.class);

        assertThat(whatsapp.texts(USER)).containsExactly("one", "two");
        assertThat(context.health().getLast()).isInstanceOf(Health.Healthy.class);
    }

    @Test
    void anExpiredTokenFailsTheChannelAndIsNotShown() throws Exception {
        whatsapp.expireToken();

        assertThat(send("hello"))
                .isInstanceOf(SendResult.Refused.class)
                .asString()
                .doesNotContain(FakeWhatsapp.TOKEN);
        assertThat(context.awaitHealth(Health.Failed.class).detail())
                .contains("channels.whatsapp.accessToken")
                .doesNotContain(FakeWhatsapp.TOKEN);
    }

    @Test
    void anotherNumbersReplyIsRefused() throws Exception {
        Route route = new Route("whatsapp", "999", USER, null);

        assertThat(channel.send(OutboundMessage.builder(route, "hello", "key").build()))
                .isInstanceOf(SendResult.Refused.class);
        assertThat(whatsapp.texts(USER)).isEmpty();
    }

    private SendResult send(String text) throws InterruptedException {
        return channel.send(reply(USER, text).build());
    }

    private SendResult sendFile(String name, int size) throws InterruptedException {
        return channel.sendFile(new OutboundFile(
                Route.of("whatsapp", USER), Attachment.of(name, "", new byte[size]), size, "key", List.of()));
    }
}
