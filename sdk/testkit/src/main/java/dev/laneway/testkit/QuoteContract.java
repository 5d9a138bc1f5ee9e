package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.InboundMessage;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Adds the rule of {@link InboundMessage} for quotes to a {@link ChannelAdapterContract}. */
public interface QuoteContract {
    /** Makes the user write a text in reply to their own earlier message, which has the text {@code quoted}. */
    void userQuotes(String quoted, String text) throws Exception;

    @Test
    default void quote1_theAnsweredMessageIsInTheQuoteAlone() {
        verifyStarted(this, Rule.QUOTE_1, tested -> {
            InboundMessage earlier = tested.write(uniqueWord());
            require(earlier.quote().isEmpty(), "a message that answers none had " + earlier.quote());
            String text = uniqueWord();
            userQuotes(earlier.text(), text);
            Optional<InboundMessage.Quote> quote = tested.awaitAccepted(text).quote();
            require(
                    quote.filter(given -> given.text().contains(earlier.text())
                                    || earlier.id().equals(given.id()))
                            .isPresent(),
                    "the answer to " + earlier + " had the quote " + quote);
        });
    }
}
