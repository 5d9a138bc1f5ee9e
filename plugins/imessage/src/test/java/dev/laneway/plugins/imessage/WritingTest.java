package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.plugins.imessage.fake.FakeImsg;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.testkit.Fault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest extends ImessageFixture {
    @Test
    void withoutTheBridgeAReplyIsPlainTextWithNoQuoteOrTyping() throws Exception {
        context.start(channel);
        channel.typing(Route.of("imessage", CHAT));
        channel.send(message(CHAT, "**See** [this](https://example.org)")
                .inReplyTo("A")
                .build());

        assertThat(imsg.texts(CHAT)).containsExactly("See this (https://example.org)");
    }

    @Test
    void withTheBridgeAReplyQuotes() throws Exception {
        imsg.runBridge();
        context.start(channel);
        channel.send(message(CHAT, "a").inReplyTo("A").build());

        assertThat(imsg.calls("send").getFirst().text("reply_to")).isEqualTo("A");
    }

    @Test
    void aConfiguredRouteMayNameANumber() throws Exception {
        context.start(channel);
        channel.send(message(FakeImsg.number(USER), "a").build());

        assertThat(imsg.texts(CHAT)).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../../a.txt", "語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語.txt"})
    void aFileIsCopiedIntoADirectoryOfItsOwnAndRemoved(String name) throws Exception {
        context.start(channel);
        OutboundFile file =
                new OutboundFile(Route.of("imessage", CHAT), Attachment.of(name, "", new byte[1]), 1, "k", List.of());

        assertThat(channel.sendFile(file)).isInstanceOf(SendResult.Sent.class);
        Path directory = Path.of(imsg.calls("send").getFirst().text("file")).getParent();
        assertThat(directory.getFileName().toString()).startsWith("laneway-imessage");
        assertThat(directory).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "-32603, not_started, RetryAfter",
        "-32001, may_have_completed, Unknown",
        "-32603, '', Unknown",
        "-32002, '', RetryAfter",
        "-32000, '', RetryAfter",
        "-32004, '', RetryAfter",
        "-32602, '', Refused"
    })
    void aFailureSaysWhetherToTryAgain(int code, String disposition, String result) throws Exception {
        context.start(channel);
        imsg.on("send").answer(FakeImsg.failure(code, disposition));

        assertThat(channel.send(message(CHAT, "a").build()).toString())
                .startsWith(result)
                .contains("No luck");
    }

    @Test
    void aSendThatStaysInFlightGetsAFreshChild() throws Exception {
        context.start(channel);
        imsg.stickNextSend();

        assertThat(channel.send(message(CHAT, "a").build())).isInstanceOf(SendResult.Unknown.class);
        assertThat(context.awaitHealth(Health.Disconnected.class).detail()).contains("takes no more sends");
        context.stop(channel);
        context.start(channel);
        assertThat(channel.send(message(CHAT, "a").build())).isInstanceOf(SendResult.Sent.class);
    }

    @Test
    void aSendThatOutlastsTheEnginesPatienceIsNotSentTwice() throws Exception {
        channel = new ImessageChannel(new ImessageSettings(imsg.command(), "Laneway", POLL, POLL));
        context.start(channel);
        Fault<Call, Answer> slow = imsg.on("send").hold();
        OutboundMessage reply = message(CHAT, "slow").build();

        assertThat(channel.send(reply)).isInstanceOf(SendResult.Unknown.class);
        assertThat(channel.send(reply)).isInstanceOf(SendResult.RetryAfter.class);
        slow.release();

        await().atMost(Duration.ofMinutes(1)).until(() -> channel.send(reply) instanceof SendResult.Sent);
        assertThat(imsg.texts(CHAT)).containsExactly("slow");
    }
}
