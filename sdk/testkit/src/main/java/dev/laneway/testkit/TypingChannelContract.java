package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.TypingChannel;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link TypingChannel} to a {@link ChannelAdapterContract}. */
public interface TypingChannelContract {
    /** Whether the platform has shown in the user's chat that the bot is typing. */
    boolean userSeesTyping() throws Exception;

    @Test
    default void typing1_theIndicatorShowsAndNoMessageIsPosted() {
        verifyStarted(this, Rule.TYPING_1, tested -> {
            Route route = route(tested.write(uniqueWord()));
            require(!userSeesTyping(), "the indicator showed before typing() was called");
            tested.requireNoPostBy(
                    "typing()", () -> tested.as(TypingChannel.class).typing(route));
            require(tested.eventually(this::userSeesTyping), "the user saw no indicator");
        });
    }

    @Test
    default void typing2_theIntervalIsLongerThanZero() {
        verifyStarted(this, Rule.TYPING_2, tested -> {
            Duration interval = tested.as(TypingChannel.class).typingInterval();
            require(interval.isPositive(), "typingInterval() is " + interval);
        });
    }
}
