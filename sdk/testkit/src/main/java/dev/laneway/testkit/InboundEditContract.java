package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Adds the rule of {@link ChannelEvent} for people's edits to a {@link ChannelAdapterContract}. */
public interface InboundEditContract {
    /** Makes the user change the message that has this text. */
    void userEdits(String text, String newText) throws Exception;

    @Test
    default void edited1_anEditFollowsItsMessageUnderTheSameId() {
        verifyStarted(this, Rule.EDITED_1, tested -> {
            String text = uniqueWord();
            String newText = uniqueWord();
            InboundMessage first = tested.changeWhileHeldUp(text, () -> userEdits(text, newText));
            InboundMessage edited = tested.awaitOnly(ChannelEvent.Edited.class).message();
            require(
                    edited.id().equals(first.id())
                            && route(edited).equals(route(first))
                            && edited.text().equals(newText),
                    "the edit of " + first + " on " + route(first) + " was " + edited + " on " + route(edited));
            tested.requireAccepted(List.of(text));
        });
    }
}
