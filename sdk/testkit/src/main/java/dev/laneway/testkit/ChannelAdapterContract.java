package dev.laneway.testkit;

import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Tests a channel against the rules of {@link ChannelAdapter}. Extend it, give each test a fresh fake of the platform
 * with one user in one chat, and implement the three abstract methods.
 */
public abstract class ChannelAdapterContract extends Contract {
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

    /** Makes the platform turn down every send from now on, if it can. */
    protected void platformRefusesSends() throws Exception {}

    @Test
    protected final void channel1_startReturnsOnceConnected() {
        verify(Rule.CHANNEL_1, tested -> {
            tested.start();
            write(tested, uniqueWord());
        });
    }

    @Test
    protected final void channel2_messagesArriveInOrderUnderStableIds() {
        verify(Rule.CHANNEL_2, tested -> {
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
        verify(Rule.CHANNEL_3, tested -> {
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
        verify(Rule.CHANNEL_4, tested -> {
            tested.start();
            InboundMessage question = write(tested, uniqueWord());
            int limit = tested.maxTextLength();
            require(limit >= 100, "maxTextLength() is " + limit + ", and must be at least 100");
            List<String> texts = List.of(
                    uniqueWord(),
                    uniqueWord() + " naïve 🙂\n\nsecond paragraph",
                    fill(limit, " lorem ipsum"),
                    fill(limit, "語"));
            for (String text : texts) {
                SendResult result = tested.answer(question, text);
                require(result instanceof SendResult.Sent, "sending " + describe(text) + " gave " + result);
                require(awaitShown(text), "the user did not see all of " + describe(text));
            }
        });
    }

    @Test
    protected final void channel5_sentMeansThatThePlatformTookTheText() {
        verify(Rule.CHANNEL_5, tested -> {
            tested.start();
            InboundMessage question = write(tested, uniqueWord());
            requireTruthfulSend(tested, question, "while the platform worked");
            platformRefusesSends();
            requireTruthfulSend(tested, question, "after platformRefusesSends()");
            tested.stop();
            requireTruthfulSend(tested, question, "after stop()");
        });
    }

    @Test
    protected final void channel6_stopEndsReceivingAndStartMayFollow() {
        verify(Rule.CHANNEL_6, tested -> {
            tested.stop();
            tested.start();
            write(tested, uniqueWord());
            tested.stop();
            tested.stop();

            int before = tested.context().offers().size();
            if (writesWhileStopped()) {
                require(
                        !tested.context().await(context -> context.offers().size() > before, quietPeriod()),
                        "a message was received after stop()");
            }
            tested.start();
            write(tested, uniqueWord());
        });
    }

    private void verify(Rule rule, Check check) {
        rule.verify(() -> {
            try (ChannelUnderTest tested = new ChannelUnderTest(createChannel(), patience())) {
                check.on(tested);
            }
        });
    }

    private InboundMessage write(ChannelUnderTest tested, String text) throws Exception {
        userWrites(text);
        return tested.awaitAccepted(text);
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

    private void requireTruthfulSend(ChannelUnderTest tested, InboundMessage question, String when) throws Exception {
        String text = uniqueWord();
        if (tested.answer(question, text) instanceof SendResult.Sent) {
            require(awaitShown(text), "send() answered Sent " + when + ", and the user never saw the text");
        }
    }

    /** Polls, because the platform is the author's own and has no way to signal. */
    private boolean awaitShown(String text) throws Exception {
        long began = System.nanoTime();
        while (!withoutSpace(String.join("", userSees())).contains(withoutSpace(text))) {
            if (System.nanoTime() - began > patience().toNanos()) {
                return false;
            }
            Thread.sleep(10);
        }
        return true;
    }

    private static String fill(int length, String filler) {
        return (uniqueWord() + filler.repeat(length)).substring(0, length - 1) + "z";
    }

    private static String withoutSpace(String text) {
        return text.replaceAll("\\s", "");
    }

    private static String describe(String text) {
        return "a text of " + text.length() + " characters that ends in \"" + text.substring(text.length() - 20) + "\"";
    }

    @FunctionalInterface
    private interface Check {
        void on(ChannelUnderTest tested) throws Exception;
    }
}
