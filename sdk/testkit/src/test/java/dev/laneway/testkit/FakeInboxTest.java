package dev.laneway.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class FakeInboxTest {
    private final FakeChannelContext context = new FakeChannelContext();
    private final FakeInbox inbox = context.inbox();
    private final Parser channel = new Parser();

    @Test
    void aChatThatIsHeldUpKeepsItsOrderAndHoldsUpNoOther() throws Exception {
        CountDownLatch otherChatPassed = new CountDownLatch(1);
        context.answerWith(message -> message.text().equals("a1") && otherChatPassed.getCount() > 0
                ? new Admission.TryLater("full")
                : new Admission.Accepted());
        context.start(channel);

        inbox.put(List.of(new InboxEvent("a", "a1"), new InboxEvent("a", "a2"), new InboxEvent("b", "b1")));
        context.awaitAccepted(1);
        otherChatPassed.countDown();

        assertThat(context.awaitAccepted(3)).extracting(InboundMessage::text).containsExactly("b1", "a1", "a2");
    }

    @Test
    void anEventThatAStopCutShortGoesToTheNextChannel() throws Exception {
        context.answerWith(message -> new Admission.TryLater("stopping"));
        context.start(channel);
        inbox.put("a", "a1");
        context.awaitUntil("an offer", any -> !context.offers().isEmpty());
        context.stop(channel);

        assertThatThrownBy(() -> inbox.put("a", "late")).hasMessageContaining("stopped");
        context.answerWith(message -> new Admission.Accepted());
        context.start(new Parser());

        assertThat(context.awaitAccepted(1)).extracting(InboundMessage::text).containsExactly("a1");
        assertThat(inbox.setAside()).isEmpty();
    }

    @Test
    void anEventThatCannotBeParsedIsSetAsideAndBlocksNoOther() throws Exception {
        context.start(channel);
        for (String payload : List.of("malformed", "unreachable", "fine")) {
            inbox.put("a", payload);
        }

        assertThat(context.awaitAccepted(1)).extracting(InboundMessage::text).containsExactly("fine");
        assertThat(inbox.setAside())
                .extracting(aside -> aside.event().payload())
                .containsExactly("malformed", "unreachable");
        assertThat(channel.parsed).containsExactly("malformed", "unreachable", "unreachable", "unreachable", "fine");
    }

    @Test
    void aHeldInboxStoresAndAFailingOneDoesNot() throws Exception {
        context.start(channel);
        inbox.hold(true);
        inbox.put("a", "kept");
        inbox.failPuts(true);

        assertThatThrownBy(() -> inbox.put("a", "lost")).isInstanceOf(IOException.class);
        assertThat(inbox.waiting()).containsExactly(new InboxEvent("a", "kept"));
        inbox.hold(false);
        assertThat(context.awaitAccepted(1)).extracting(InboundMessage::text).containsExactly("kept");
    }

    @Test
    void onlyAnInboxChannelMayPut() throws Exception {
        ToyChannel plain = new ToyChannel(new ToyChannel.Platform(true));
        context.start(plain);

        assertThatThrownBy(() -> inbox.put("a", "a1")).isInstanceOf(IllegalStateException.class);
        context.stop(plain);
    }

    private static final class Parser implements InboxChannel {
        final List<String> parsed = new CopyOnWriteArrayList<>();

        @Override
        public List<ChannelEvent> parse(InboxEvent event) throws IOException {
            parsed.add(event.payload());
            return switch (event.payload()) {
                case "malformed" -> throw new IllegalArgumentException("malformed");
                case "unreachable" -> throw new IOException("unreachable");
                default ->
                    List.of(InboundMessage.direct(event.payload(), event.chat(), Sender.of("ana"))
                            .text(event.payload())
                            .build());
            };
        }

        @Override
        public void start(ChannelContext context) {}

        @Override
        public SendResult send(OutboundMessage message) {
            return new SendResult.Refused("it only receives");
        }

        @Override
        public void stop() {}
    }
}
