package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.message;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import org.junit.jupiter.api.Test;

/** Adds the rule of {@link ChannelEvent} for sends that fail later to a {@link ChannelAdapterContract}. */
public interface LateFailureContract {
    /** Makes the platform say that it could not deliver the bot's message with this text, which it had taken. */
    void platformGivesUp(String text) throws Exception;

    @Test
    default void failed1_aSendThatIsGivenUpIsReportedUnderItsKey() {
        verifyStarted(this, Rule.FAILED_1, tested -> {
            InboundMessage question = tested.write(uniqueWord());
            OutboundMessage lost = message(question, uniqueWord()).build();
            tested.requireSent(lost);
            tested.requireDelivered(question, uniqueWord());

            platformGivesUp(lost.text());
            ChannelEvent.SendFailed failed = tested.awaitOnly(ChannelEvent.SendFailed.class);
            require(
                    failed.route().equals(lost.route())
                            && failed.idempotencyKey().equals(lost.idempotencyKey()),
                    "the send " + lost.idempotencyKey() + " on " + lost.route() + " was reported as " + failed);
        });
    }
}
