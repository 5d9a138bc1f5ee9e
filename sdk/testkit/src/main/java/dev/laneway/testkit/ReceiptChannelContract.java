package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link ReceiptChannel} to a {@link ChannelAdapterContract}. */
public interface ReceiptChannelContract {
    /** The bot's marks, such as reactions, that are now on the user's message with this {@link InboundMessage#id()}. */
    List<String> marksOn(String messageId) throws Exception;

    @Test
    default void receipt1_aMarkReplacesTheEarlierOne() {
        verifyStarted(this, Rule.RECEIPT_1, tested -> {
            InboundMessage marked = tested.write(uniqueWord());
            InboundMessage later = tested.write(uniqueWord());
            mark(tested, marked, Receipt.WAITING, 1);
            mark(tested, marked, Receipt.STEERED, 1);
            require(marksOn(later.id()).isEmpty(), "another message was marked too");
        });
    }

    @Test
    default void receipt2_noneRemovesTheMark() {
        verifyStarted(this, Rule.RECEIPT_2, tested -> {
            InboundMessage marked = tested.write(uniqueWord());
            mark(tested, marked, Receipt.WAITING, 1);
            mark(tested, marked, Receipt.NONE, 0);
            mark(tested, marked, Receipt.STEERED, 1);
            tested.restart();
            mark(tested, marked, Receipt.NONE, 0);
        });
    }

    private void mark(ChannelUnderTest tested, InboundMessage message, Receipt receipt, int marks) throws Exception {
        tested.requireNoPostBy(
                "mark()", () -> tested.as(ReceiptChannel.class).mark(route(message), message.id(), receipt));
        boolean shown = tested.eventually(() -> marksOn(message.id()).size() == marks);
        require(shown, "after " + receipt + " the marks were " + marksOn(message.id()));
    }
}
