package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.describe;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.InboundMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Adds the rule of {@link InboundMessage} for forwarded messages to a {@link ChannelAdapterContract}. */
public interface ForwardContract {
    /** Makes the user forward to the bot a text that somebody else wrote. */
    void userForwards(String text) throws Exception;

    @Test
    default void forward1_aForwardedMessageIsMarked() {
        verifyStarted(this, Rule.FORWARD_1, tested -> {
            InboundMessage own = tested.write(uniqueWord());
            require(own.forwardedFrom().isEmpty(), "the user's own message was marked as forwarded");
            for (String text : List.of(uniqueWord(), "/new")) {
                userForwards(text);
                InboundMessage forwarded = tested.awaitAccepted(text);
                require(forwarded.forwardedFrom().isPresent(), describe(text) + " looked like the user's own");
                require(forwarded.sender().id().equals(own.sender().id()), "its sender was " + forwarded.sender());
            }
        });
    }
}
