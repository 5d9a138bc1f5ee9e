package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.message;

import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Tests a channel against the rules of {@link ChannelAdapter}. Extend it, give each test a fresh fake of the platform
 * with one user in one chat, and implement the three abstract methods.
 *
 * <p>Each further thing that a channel can do has a suite that is an interface. Add those that apply to the same class:
 *
 * {@snippet :
 * class MyChannelTest extends ChannelAdapterContract implements InboxChannelContract, GroupContract {}
 * }
 */
public abstract class ChannelAdapterContract extends Contract {
    /** That of the test under way, for {@link WebhookChannelContract#callWebhook}. */
    volatile @Nullable ChannelUnderTest underTest;

    /** A new channel, not started. A second one in the same test stands for a restart, on the same platform. */
    protected abstract ChannelAdapter createChannel() throws Exception;

    /** Makes the user write to the bot. While the channel is stopped, this may do nothing or throw. */
    protected abstract void userWrites(String text) throws Exception;

    /** The texts that the platform has shown in that user's chat, in order. White space in them is ignored. */
    protected abstract List<String> userSees() throws Exception;

    /** Whether the platform delivers an unconfirmed message again after a restart, as one that is polled does. */
    protected boolean platformRedelivers() {
        return false;
    }

    /** Makes the platform turn down every send, edit and file from now on, if it can. */
    protected void platformRefusesSends() throws Exception {}

    @Test
    protected final void channel1_startReturnsOnceConnected() {
        ChannelUnderTest.verify(this, Rule.CHANNEL_1, tested -> {
            tested.start();
            tested.write(uniqueWord());
        });
    }

    @Test
    protected final void channel2_messagesArriveInOrderUnderStableIds() {
        ChannelUnderTest.verify(this, Rule.CHANNEL_2, tested -> {
            tested.start();
            String repeated = uniqueWord();
            List<String> texts = List.of(repeated, repeated, uniqueWord(), uniqueWord(), uniqueWord());
            for (String text : texts) {
                userWrites(text);
            }
            tested.requireAccepted(texts);

            tested.stop();
            tested.replace(createChannel());
            String afterRestart = uniqueWord();
            userWrites(afterRestart);
            tested.requireAccepted(
                    Stream.concat(texts.stream(), Stream.of(afterRestart)).toList());

            if (platformRedelivers()) {
                requireRedeliveryAfterRestart(tested);
            }
        });
    }

    @Test
    protected final void channel3_aMessageIsOfferedAgainAfterTryLater() {
        ChannelUnderTest.verify(this, Rule.CHANNEL_3, tested -> {
            tested.start();
            tested.context().answerNext(new Admission.TryLater("the engine is full"));
            List<String> texts = List.of(uniqueWord(), uniqueWord());
            for (String text : texts) {
                userWrites(text);
            }
            tested.requireAccepted(texts);
            tested.requireOneId(texts.getFirst());

            if (platformRedelivers()) {
                requireRedeliveryAfterRestart(tested);
            }
        });
    }

    @Test
    protected final void channel4_sendDeliversAnyTextUpToTheLimit() {
        ChannelUnderTest.verify(this, Rule.CHANNEL_4, tested -> {
            tested.start();
            InboundMessage question = tested.write(uniqueWord());
            int limit = tested.maxTextLength();
            require(limit >= 100, "maxTextLength() is " + limit + ", and must be at least 100");
            List<String> texts = List.of(
                    uniqueWord(),
                    uniqueWord() + " naïve 🙂\n\nsecond paragraph",
                    longest(tested, " lorem ipsum"),
                    longest(tested, "語"));
            for (String text : texts) {
                tested.requireDelivered(question, text);
            }
        });
    }

    @Test
    protected final void channel5_sentMeansThatThePlatformTookTheText() {
        ChannelUnderTest.verify(this, Rule.CHANNEL_5, tested -> {
            tested.start();
            InboundMessage question = tested.write(uniqueWord());
            tested.inEachStateOfThePlatform(when -> {
                String text = uniqueWord();
                if (tested.send(message(question, text).build()) instanceof SendResult.Sent) {
                    require(
                            tested.awaitShown(text),
                            "send() answered Sent " + when + ", and the user never saw the text");
                }
            });
        });
    }

    @Test
    protected final void channel6_stopEndsReceivingAndStartMayFollow() {
        ChannelUnderTest.verify(this, Rule.CHANNEL_6, tested -> {
            tested.stop();
            tested.start();
            tested.write(uniqueWord());
            tested.stop();
            tested.stop();

            int before = tested.arrivals();
            if (writesWhileStopped()) {
                require(
                        !tested.context().await(any -> tested.arrivals() > before, quietPeriod()),
                        "a message was received after stop()");
            }
            tested.start();
            tested.write(uniqueWord());
        });
    }

    /** A platform that pushes may have nobody to push to, and then the channel surely receives nothing. */
    private boolean writesWhileStopped() {
        try {
            userWrites(uniqueWord());
            return true;
        } catch (Exception notConnected) {
            return false;
        }
    }

    private void requireRedeliveryAfterRestart(ChannelUnderTest tested) throws Exception {
        String text = uniqueWord();
        tested.context().answerWith(message -> new Admission.TryLater("the engine is stopping"));
        userWrites(text);
        tested.awaitOffered(text);
        tested.stop();
        tested.context().answerWith(message -> new Admission.Accepted());
        tested.replace(createChannel());
        tested.awaitAccepted(text);
        tested.requireOneId(text);
    }

    private static String longest(ChannelUnderTest tested, String filler) {
        String endless = uniqueWord() + filler.repeat(tested.maxTextLength());
        return tested.longestFitting(length -> endless.substring(0, length - 1) + "z");
    }
}
