package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.message;
import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Adds the rules of {@link EditingChannel} to a {@link ChannelAdapterContract}, whose {@code userSees()} must give each
 * message as it reads now.
 */
public interface EditingChannelContract {
    @Test
    default void edit1_anEditReplacesTheTextOfItsMessage() {
        verifyStarted(this, Rule.EDIT_1, tested -> {
            InboundMessage question = tested.write(uniqueWord());
            String before = uniqueWord();
            String later = uniqueWord();
            String after = uniqueWord() + " naïve 🙂";
            String id = tested.requireDelivered(question, before);
            tested.requireDelivered(question, later);

            SendResult result = edit(tested, id, message(question, after).build());
            require(result instanceof SendResult.Sent, "an edit gave " + result);
            require(tested.awaitShown(after), "the user did not see the new text");
            List<String> shown = tested.suite().userSees();
            require(
                    !ChannelUnderTest.shows(shown, before) && ChannelUnderTest.shows(shown, after + later),
                    "the first of two messages was edited, and the user saw " + shown);
        });
    }

    @Test
    default void edit2_anEditThatChangesNothingCountsAsSent() {
        verifyStarted(this, Rule.EDIT_2, tested -> {
            OutboundMessage reply =
                    message(tested.write(uniqueWord()), uniqueWord()).build();
            SendResult result = edit(tested, tested.requireSent(reply).messageId(), reply);
            require(result instanceof SendResult.Sent, "it gave " + result);
        });
    }

    @Test
    default void edit3_sentMeansThatThePlatformTookTheEdit() {
        verifyStarted(this, Rule.EDIT_3, tested -> {
            InboundMessage question = tested.write(uniqueWord());
            String id = tested.requireDelivered(question, uniqueWord());
            tested.inEachStateOfThePlatform(when -> {
                String text = uniqueWord();
                if (edit(tested, id, message(question, text).build()) instanceof SendResult.Sent) {
                    require(
                            tested.awaitShown(text),
                            "edit() answered Sent " + when + ", and the user never saw the text");
                }
            });
        });
    }

    @Test
    default void edit4_theIntervalComesAtOnceAndIsNotNegative() {
        verifyStarted(this, Rule.EDIT_4, tested -> {
            Route route = route(tested.write(uniqueWord()));
            EditingChannel channel = tested.as(EditingChannel.class);
            Duration interval =
                    Contract.call("editInterval()", tested.suite().patience(), () -> channel.editInterval(route));
            require(!interval.isNegative(), "editInterval() is " + interval);
        });
    }

    private static SendResult edit(ChannelUnderTest tested, String id, OutboundMessage message) throws Exception {
        EditingChannel channel = tested.as(EditingChannel.class);
        return tested.attempt("edit()", () -> channel.edit(id, message));
    }
}
