package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.message;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.describe;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Adds the rules of {@link ChannelAdapter#formattedLength} to a {@link ChannelAdapterContract}. The fake platform must
 * refuse or cut a text that is too long, and count as the real one does.
 */
public interface FormattedLengthContract {
    @Test
    default void length1_anyTextThatFitsBothWaysIsDelivered() {
        verifyStarted(this, Rule.LENGTH_1, tested -> {
            InboundMessage question = tested.write(uniqueWord());
            for (String markup : markup()) {
                String last = uniqueWord();
                String text = tested.longestFitting(count -> markup.repeat(count - 1) + "\n\n" + last);
                SendResult result = tested.send(message(question, text).build());
                require(result instanceof SendResult.Sent, "a text full of " + describe(markup) + " gave " + result);
                require(tested.awaitShown(last), "a text full of " + describe(markup) + " lost its end");
            }
        });
    }

    @Test
    default void length2_anyTextHasOneLength() {
        verifyStarted(this, Rule.LENGTH_2, tested -> {
            ChannelAdapter channel = tested.as(ChannelAdapter.class);
            String whole = String.join("", markup()) + "\n```java\nint a;\n```\n";
            Contract.run("formattedLength()", tested.suite().patience(), () -> {
                for (int end = 0; end <= whole.length(); end++) {
                    String text = whole.substring(0, end);
                    int first = channel.formattedLength(text);
                    int second = channel.formattedLength(text);
                    require(first >= 0 && first == second, describe(text) + " took " + first + ", and then " + second);
                }
            });
        });
    }

    private static List<String> markup() {
        return List.of(
                "a < b & \"c\" > d ",
                "**bold** _slanted_ `code` ",
                "1.5! (a) #b +c ~d |e @f \\ ",
                "語🙂",
                "[link](https://example.org/?a=1&b=2) ",
                "- item\n",
                "| a | long heading |\n|-|-|\n| long cell | b |\n\n");
    }
}
