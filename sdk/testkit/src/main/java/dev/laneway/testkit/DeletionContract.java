package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import org.junit.jupiter.api.Test;

/** Adds the rule of {@link ChannelEvent} for deleted messages to a {@link ChannelAdapterContract}. */
public interface DeletionContract {
    /** Makes the user delete the message that has this text. */
    void userDeletes(String text) throws Exception;

    @Test
    default void deleted1_aDeletionFollowsItsMessageAndNamesIt() {
        verifyStarted(this, Rule.DELETED_1, tested -> {
            String text = uniqueWord();
            InboundMessage message = tested.changeWhileHeldUp(text, () -> userDeletes(text));
            ChannelEvent expected = new ChannelEvent.Deleted(
                    route(message).account(), route(message).chat(), message.id());
            ChannelEvent deleted = tested.awaitOnly(ChannelEvent.Deleted.class);
            require(deleted.equals(expected), deleted + " came instead of " + expected);
        });
    }
}
