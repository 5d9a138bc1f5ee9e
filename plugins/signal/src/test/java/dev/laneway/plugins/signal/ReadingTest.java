package dev.laneway.plugins.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.plugins.signal.fake.FakeSignalCli;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReadingTest extends SignalFixture {
    private static final int BOT = FakeSignalCli.BOT;

    @BeforeEach
    void connect() throws Exception {
        start();
    }

    @Test
    void aPersonStaysTheSameOnceTheNumberIsKnown() throws Exception {
        signal.from(USER).hidingTheNumber().send("one");
        signal.from(USER).send("two");

        List<InboundMessage> messages = context.awaitAccepted(2);
        assertThat(messages).extracting(message -> message.sender().id()).containsOnly(CHAT);
        assertThat(messages)
                .extracting(message -> message.route("signal").chat())
                .containsOnly(CHAT);
        assertThat(messages.getFirst().senderAliases()).isEmpty();
        assertThat(messages.getLast().senderAliases()).contains(FakeSignalCli.number(USER));
    }

    @Test
    void anEnvelopeThatComesTwiceRunsOnce() throws Exception {
        signal.from(USER).send("one");
        signal.deliver(signal.handedOver().getFirst().getFirst());
        signal.from(USER).send("two");

        assertThat(awaitTexts(2)).containsExactly("one", "two");
    }

    @Test
    void whatNobodyWroteToTheBotIsNoMessage() throws Exception {
        signal.from(USER).deliver("receiptMessage", Map.of("isDelivery", true));
        signal.from(USER).deliver("typingMessage", Map.of("action", "STARTED"));
        signal.from(BOT).deliver("syncMessage", Map.of("sentMessage", Map.of("message", "from the owner's phone")));
        signal.from(BOT).send("to oneself");
        signal.from(USER).with("reaction", Map.of("emoji", "👍")).send(null);
        signal.from(USER).send("real");

        assertThat(awaitTexts(1)).containsExactly("real");
        context.awaitUntil("an empty inbox", it -> it.inbox().waiting().isEmpty());
        assertThat(context.offers()).hasSize(1);
    }

    @Test
    void aGroupAddressesTheBotByMentionQuoteOrCommand() throws Exception {
        signal.from(USER).inGroup().sendMentioning("\uFFFC, 🙂 ask \uFFFC now", BOT, 2);
        signal.from(USER).inGroup().sendMentioning("ask \uFFFC", BOT);
        signal.from(USER).inGroup().sendMentioning("\uFFFC", BOT);
        signal.from(USER).inGroup().quoting(BOT, 5, "earlier").send("why");
        signal.from(USER).inGroup().send("/Stop");
        signal.from(USER).inGroup().send("/shrug");
        signal.from(USER).inGroup().quoting(2, 5, "earlier").sendMentioning("\uFFFC hi", 2);

        assertThat(awaitTexts(7))
                .containsExactly(
                        "🙂 ask @+15555550002 now", "ask @bot", "@bot", "why", "/Stop", "/shrug", "@+15555550002 hi");
        assertThat(context.accepted())
                .extracting(InboundMessage::isAddressed)
                .containsExactly(true, true, true, true, true, false, false);
    }

    @Test
    void aMentionOutsideTheTextIsLeftOut() throws Exception {
        signal.from(USER)
                .with("mentions", List.of(Map.of("uuid", CHAT, "start", 3, "length", Integer.MAX_VALUE)))
                .send("hello");

        assertThat(awaitTexts(1)).containsExactly("hello");
    }

    @Test
    void aSecondEditAndADeletionFindTheMessageThroughTheFirstEdit() throws Exception {
        long first = signal.from(USER).edit(signal.from(USER).send("a"), "b");
        signal.from(USER).delete(signal.from(USER).edit(first, "c"));

        String id = context.awaitAccepted(1).getFirst().id();
        assertThat(context.awaitEvent(ChannelEvent.Deleted.class).messageId()).isEqualTo(id);
        InboundMessage edited = context.awaitEvent(ChannelEvent.Edited.class).message();
        assertThat(edited.id()).isEqualTo(id);
        assertThat(edited.text()).isEqualTo("c");
    }

    @Test
    void stickersAndViewOnceMediaAreNamedAndNotRead() throws Exception {
        signal.from(USER).with("sticker", Map.of("stickerId", 1)).send(null);
        signal.from(USER)
                .with("viewOnce", true)
                .attach("a.png", "image/png", new byte[1])
                .send(null);

        assertThat(context.awaitAccepted(2))
                .allMatch(message -> message.attachments().isEmpty())
                .flatMap(InboundMessage::leftOut)
                .containsExactly("stickers", "view-once media");
    }

    @Test
    void theLargestFileFitsALineAndAMissingOneIsGivenUp() throws Exception {
        signal.from(USER)
                .attach("a.png", "image/png", new byte[Attachment.MAX_BYTES])
                .send(null);
        Attachment file = context.awaitAccepted(1).getFirst().attachments().getFirst();
        assertThat(file.bytes().length).isEqualTo(Attachment.MAX_BYTES);

        signal.on("getAttachment").answer(Answer.error(-1, "Could not find attachment"));
        assertThatThrownBy(file::bytes).isInstanceOf(DownloadException.class);
    }
}
