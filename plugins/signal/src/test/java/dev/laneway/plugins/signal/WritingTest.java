package dev.laneway.plugins.signal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.plugins.signal.fake.BotMessage;
import dev.laneway.plugins.signal.fake.FakeSignalCli;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritingTest extends SignalFixture {
    private static final Route ROUTE = new Route("signal", FakeSignalCli.ACCOUNT, CHAT, null);

    @BeforeEach
    void connect() throws Exception {
        start();
    }

    @Test
    void markdownBecomesStylesThatCountUtf16Units() throws Exception {
        channel.send(message("🙂 **bold** _it_ ~~no~~ `code` @all"));

        BotMessage sent = signal.messages(CHAT).getFirst();
        assertThat(sent.text()).isEqualTo("🙂 bold it no code @all");
        assertThat(sent.styles()).containsExactly("3:4:BOLD", "8:2:ITALIC", "11:2:STRIKETHROUGH", "14:4:MONOSPACE");
    }

    @Test
    void aReplyQuotesOnlyWhenItShould() throws Exception {
        String id = CHAT + ":1800000000000";
        channel.send(OutboundMessage.builder(ROUTE, "a", "a").inReplyTo(id).build());
        channel.send(OutboundMessage.builder(ROUTE, "b", "b")
                .inReplyTo(id)
                .quoting(false)
                .build());

        assertThat(signal.calls("send"))
                .extracting(call -> call.text("quoteAuthor") + ":" + call.text("quoteTimestamp"))
                .containsExactly(id, ":");
    }

    @Test
    void aConfiguredRouteMayNameANumberAndAFileKeepsItsName() throws Exception {
        Route route = Route.of("signal", FakeSignalCli.number(USER));
        channel.sendFile(new OutboundFile(route, Attachment.of("a, b;=+語.png", "", new byte[1]), 1, "k", List.of()));

        Attachment file = signal.messages(CHAT).getFirst().file().orElseThrow();
        assertThat(file.name()).isEqualTo("a, b;=+語.png");
        assertThat(file.mediaType()).isEqualTo("image/png");
    }

    @ParameterizedTest
    @CsvSource({
        "-1, UNREGISTERED_FAILURE, Refused",
        "-1, INVALID_PRE_KEY_FAILURE, Refused",
        "-4, IDENTITY_FAILURE, Refused",
        "-5, RATE_LIMIT_FAILURE, RetryAfter",
        "-1, NETWORK_FAILURE, Unknown"
    })
    void aSendWithNoSuccessIsNotSentWhetherItIsAnErrorOrAResult(int code, String type, String result) throws Exception {
        signal.on("send").answer(FakeSignalCli.failure(code, type, 7));
        signal.on("send").answer(Answer.result(FakeSignalCli.results(1, 7, type)));

        assertThat(List.of(channel.send(message("a")), channel.send(message("b"))))
                .allSatisfy(
                        sent -> assertThat(sent.toString()).startsWith(result).contains(type));
    }

    @Test
    void oneSuccessInAGroupIsSent() throws Exception {
        signal.on("send").answer(Answer.result(FakeSignalCli.results(5, 0, "NETWORK_FAILURE", "SUCCESS")));

        assertThat(channel.send(message("a"))).isEqualTo(new SendResult.Sent("5"));
    }

    @Test
    void aRateLimitIsWaitedOutAndTypingGivesWay() throws Exception {
        signal.on("send").answer(FakeSignalCli.failure(-5, "RATE_LIMIT_FAILURE", 700));

        assertThat(channel.send(message("a")))
                .isInstanceOfSatisfying(
                        SendResult.RetryAfter.class,
                        later -> assertThat(later.delay()).hasSeconds(700));
        channel.typing(ROUTE);
        assertThat(signal.calls("sendTyping")).isEmpty();
    }

    @Test
    void anOutageCostsOneUnknownSendAndPutsTheRestOff() throws Exception {
        signal.on("send").answer(Answer.error(-3, "No route to host"));
        signal.on("listDevices").answer(Answer.error(-3, "No route to host"));

        assertThat(channel.send(message("a"))).isInstanceOf(SendResult.Unknown.class);
        assertThat(channel.send(message("a"))).isInstanceOf(SendResult.RetryAfter.class);
        assertThat(channel.send(message("a"))).isInstanceOf(SendResult.Sent.class);
        assertThat(signal.calls("send")).hasSize(2);
    }

    @Test
    void aChildThatDiesInMidSendLeavesItUnknown() throws Exception {
        signal.on("send").resetAfterEffect();

        assertThat(channel.send(message("a"))).isInstanceOf(SendResult.Unknown.class);
        assertThat(channel.send(message("b"))).isInstanceOf(SendResult.RetryAfter.class);
    }

    @Test
    void eachEditNamesTheOneBeforeAndTheEleventhIsRefused() throws Exception {
        String id = ((SendResult.Sent) channel.send(message("draft 0"))).messageId();
        for (int edit = 1; edit <= 10; edit++) {
            assertThat(channel.edit(id, message("draft " + edit))).isInstanceOf(SendResult.Sent.class);
        }

        assertThat(channel.edit(id, message("draft 11"))).isInstanceOf(SendResult.Refused.class);
        assertThat(signal.texts(CHAT)).containsExactly("draft 10");
    }

    @Test
    void afterAnEditOfUnknownFateNoOtherIsTried() throws Exception {
        String id = ((SendResult.Sent) channel.send(message("a"))).messageId();
        signal.on("send").answer(Answer.error(-3, "Timeout"));

        assertThat(channel.edit(id, message("b"))).isInstanceOf(SendResult.Unknown.class);
        assertThat(channel.edit(id, message("c"))).isInstanceOf(SendResult.Refused.class);
    }

    private static OutboundMessage message(String text) {
        return OutboundMessage.builder(ROUTE, text, "key").build();
    }
}
