package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;
import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link InboxChannel} to a {@link ChannelAdapterContract}. */
public interface InboxChannelContract {
    /**
     * How many of the user's messages the platform holds unconfirmed. Leave this as it is if the platform takes no
     * confirmations, or if the test uses {@link WebhookChannelContract#callWebhook}.
     */
    default OptionalInt unconfirmed() throws Exception {
        return requireNonNull(Contract.suiteOf(this, ChannelAdapterContract.class).underTest)
                .webhook()
                .unconfirmed();
    }

    @Test
    default void inbox1_anEventIsConfirmedOnceItIsStored() {
        verifyStarted(this, Rule.INBOX_1, tested -> {
            FakeInbox inbox = tested.context().inbox();
            inbox.hold(true);
            inbox.holdPuts(true);
            String text = uniqueWord();
            Future<?> writing = beginWriting(tested, text);
            require(tested.never(this::isAllConfirmed), "an event was confirmed before put() had returned");

            inbox.holdPuts(false);
            Contract.result("the user's writing", tested.suite().patience(), writing);
            require(tested.eventually(() -> unconfirmed().orElse(0) == 0), "a stored event was not confirmed");
            if (this instanceof AttachmentContract files) {
                require(files.downloads() == 0, "a file was fetched before its event was handed back");
            }
            inbox.hold(false);
            tested.awaitAccepted(text);

            inbox.failPuts(true);
            Future<?> refused = beginWriting(tested, uniqueWord());
            require(tested.never(this::isAllConfirmed), "an event was confirmed although put() had failed");
            refused.cancel(true);
        });
    }

    @Test
    default void inbox2_anotherInstanceParsesAnEventToTheSameMessages() {
        verifyStarted(this, Rule.INBOX_2, tested -> {
            InboundMessage first = tested.write(uniqueWord());
            InboundMessage second = tested.write(uniqueWord());
            List<InboxEvent> stored = tested.context().inbox().stored();
            tested.restart();

            // Backwards, since an event that was set aside is tried again after later ones.
            List<String> again = new ArrayList<>();
            for (InboxEvent event : stored.reversed()) {
                parse(tested, event).forEach(message -> again.add(summary(message)));
            }
            List<String> expected = List.of(summary(first), summary(second));
            require(again.containsAll(expected), "one instance made " + expected + ", and another " + again);
        });
    }

    @Test
    default void inbox3_eventsOfOneChatArePutInOrderUnderOneName() {
        verifyStarted(this, Rule.INBOX_3, tested -> {
            List<String> texts = Stream.generate(Contract::uniqueWord).limit(5).toList();
            for (String text : texts) {
                tested.suite().userWrites(text);
            }
            for (String text : texts) {
                tested.awaitAccepted(text);
            }
            Set<String> stored = new LinkedHashSet<>();
            Set<String> chats = new TreeSet<>();
            for (InboxEvent event : tested.context().inbox().stored()) {
                for (InboundMessage message : parse(tested, event)) {
                    stored.add(message.text());
                    chats.add(event.chat());
                }
            }
            require(List.copyOf(stored).equals(texts), "the user wrote " + texts + ", and the inbox got " + stored);
            require(chats.size() == 1, "the events of one chat were put under " + chats);
        });
    }

    /** Returns once the channel has called put. A fake platform may wait for longer, so it gets a thread of its own. */
    private Future<?> beginWriting(ChannelUnderTest tested, String text) throws Exception {
        FakeChannelContext context = tested.context();
        int before = context.inbox().puts();
        Future<?> writing = Contract.begin("the user's writing", () -> {
            if (this instanceof AttachmentContract files) {
                files.userSendsFile(text, files.sampleFiles().getFirst());
            } else {
                tested.suite().userWrites(text);
            }
            return text;
        });
        require(
                context.await(
                        any -> context.inbox().puts() > before, tested.suite().patience()),
                "nothing was put into the inbox of " + context);
        return writing;
    }

    private boolean isAllConfirmed() throws Exception {
        return unconfirmed().orElse(1) == 0;
    }

    private static List<InboundMessage> parse(ChannelUnderTest tested, InboxEvent event) throws Exception {
        return Contract.call(
                        "parse()",
                        tested.suite().patience(),
                        () -> tested.as(InboxChannel.class).parse(event))
                .stream()
                .filter(InboundMessage.class::isInstance)
                .map(InboundMessage.class::cast)
                .toList();
    }

    private static String summary(InboundMessage message) {
        return message + " on " + route(message);
    }
}
